"""A site's own rules, in CEL, and its exceptions to any rule."""
