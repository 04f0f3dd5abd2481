# Any image with python3 (3.11 or later) and its venv module will do, if it has apt, or gcc and Python's headers.
ARG BASE_IMAGE=python:3.13-slim

FROM ${BASE_IMAGE} AS build
# The compiler stays in this stage. Debian's own Python keeps its headers in a package.
RUN command -v gcc || { apt-get update \
    && apt-get install --yes --no-install-recommends gcc libc6-dev $(test -x /usr/bin/python3 && echo python3-dev); }
RUN python3 -m venv /opt/muster
COPY pyproject.toml requirements.txt hatch_*.py README.md LICENSE /source/
COPY certs /source/certs
COPY webhook /source/webhook
RUN MUSTER_COMPILE=1 /opt/muster/bin/pip install --no-cache-dir --constraint /source/requirements.txt /source \
    && /opt/muster/bin/pip uninstall --yes pip setuptools

FROM ${BASE_IMAGE}
COPY --from=build /opt/muster /opt/muster
ENV PATH=/opt/muster/bin:/usr/local/bin:/usr/bin:/bin
USER 65532:65532
EXPOSE 8443
ENTRYPOINT ["muster"]
CMD ["serve", "--host=0.0.0.0"]
