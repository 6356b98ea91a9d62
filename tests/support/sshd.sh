# shellcheck shell=bash
# A private OpenSSH server on loopback, with throwaway keys. Sourced by tests and benchmarks.

sshd_program() {
    PATH=$PATH:/usr/sbin:/usr/local/sbin command -v sshd
}

# sshd_start FOLDER: afterwards `ssh -F FOLDER/config server` logs in, with this shell's $PATH and
# $HOME and in its working folder, and $sshd_port is where it listens. It stops when this shell
# exits. Returns 77 if there is no sshd, or this account may not log in.
sshd_start() {
    local folder program
    program=$(sshd_program) && command -v ssh >/dev/null || return 77
    mkdir -p "$1" && folder=$(cd "$1" && pwd) || return
    # As root it needs the empty folder that its service would have made.
    [ "$(id -u)" != 0 ] || mkdir -p /run/sshd || return 77
    ssh-keygen -q -t ed25519 -N '' -f "$folder/host-key" &&
        ssh-keygen -q -t ed25519 -N '' -f "$folder/user-key" &&
        sshd_write_login >"$folder/login" || return

    for _ in 1 2 3 4 5 6 7 8; do
        sshd_port=$((20000 + RANDOM % 12000))
        sshd_write_settings "$folder" >"$folder/settings"
        "$program" -D -f "$folder/settings" -E "$folder/log" </dev/null >/dev/null 2>&1 &
        sshd_process=$!
        trap 'kill "$sshd_process" 2>/dev/null' EXIT
        # It writes its process number once it listens, and exits if the port is taken.
        while [ ! -s "$folder/process" ] && kill -0 "$sshd_process" 2>/dev/null; do
            sleep 0.02
        done
        if [ -s "$folder/process" ]; then
            sshd_write_config "$folder" >"$folder/config"
            ssh -n -F "$folder/config" server true || return 77
            return
        fi
    done
    cat "$folder/log" >&2
    return 1
}

sshd_write_login() {
    export -p | grep -E '^declare -x (PATH|HOME|[A-Z]+SAN_OPTIONS|POCL_CACHE_DIR)='
    printf 'cd %q\n' "$PWD"
    # shellcheck disable=SC2016
    echo 'eval "${SSH_ORIGINAL_COMMAND:-exec bash --norc}"'
}

sshd_write_settings() {
    cat <<EOF
ListenAddress 127.0.0.1:$sshd_port
HostKey "$1/host-key"
PidFile "$1/process"
AuthorizedKeysFile "$1/user-key.pub"
AuthenticationMethods publickey
StrictModes no
UsePAM no
DisableForwarding yes
PermitUserRC no
PrintMotd no
PrintLastLog no
AcceptEnv LANG LC_*
SetEnv "HOME=$HOME"
ForceCommand exec "$BASH" "$1/login"
EOF
}

sshd_write_config() {
    echo "server $(cat "$1/host-key.pub")" >"$1/known-hosts"
    cat <<EOF
Host server
    HostName 127.0.0.1
    Port $sshd_port
    HostKeyAlias server
    UserKnownHostsFile "$1/known-hosts"
    IdentityFile "$1/user-key"
    IdentitiesOnly yes
    IdentityAgent none
    KexAlgorithms curve25519-sha256
    BatchMode yes
    SendEnv LANG LC_*
    LogLevel ERROR
EOF
}
