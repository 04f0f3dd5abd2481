#!/usr/bin/env bash
# PID 1 of the new namespaces. It gives them a machine's folders and network, and runs its arguments.
set -euo pipefail
[ $$ = 1 ] || { echo "This would change the host. Run make test-kubelet." >&2; exit 2; }
umask 022
hostname node-1

# With its table, mount would first make /run/mount on the host.
for folder in /run /var/lib /var/log; do
    mount --no-mtab -t tmpfs -o mode=755 tmpfs "$folder"
done
export TMPDIR=/run/tmp
mkdir "$TMPDIR"

# Mounted again, each hierarchy starts at our own cgroup.
mount -t sysfs -o ro sysfs /sys
mount -t tmpfs tmpfs /sys/fs/cgroup
for controllers in $(cut -d: -f2 /proc/self/cgroup); do
    folder=/sys/fs/cgroup/${controllers#name=}
    mkdir "$folder"
    mount -t cgroup -o "${controllers/name=/none,name=}" cgroup "$folder"
done

# The kubelet insists on these values, and they have no namespace. It is shown files that hold them.
for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
    kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    file=$(mktemp)
    echo "${setting#*=}" >"$file"
    mount --bind -o ro "$file" "/proc/sys/${setting%=*}"
done
# unshare has made every mount private, so this shares them with containers and not with the host.
mount --make-rshared /

# Both ends of the pair are in here: no packet can leave.
ip link set lo up
ip link add eth0 type veth peer name eth1
ip address add 10.0.0.11/24 dev eth0
ip link set eth0 up
ip link set eth1 up
ip route add 10.96.0.0/16 dev eth0

# Not exec: PID 1 must collect the orphans.
"$@" &
wait $!
