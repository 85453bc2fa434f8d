# shellcheck shell=bash disable=SC2154
# sts_rating --bash-completion puts the table _sts_rating_flags above this function.
_sts_rating() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local command=${COMP_WORDS[1]:-rate} flag flags choices=""
    [[ ${_sts_rating_flags[$command]+known} ]] || command=rate
    read -ra flags <<<"${_sts_rating_flags[$command]}"
    if [[ $word == -* ]]; then
        choices=${flags[*]%%=*}
    elif ((COMP_CWORD == 1)); then
        choices=${!_sts_rating_flags[*]}
    else
        for flag in "${flags[@]}"; do
            [[ $flag == "$previous="* ]] && choices=${flag#*=}
        done
        case $previous in
        -f | --file) [[ $word == @(all-|fr|sts-)* ]] && choices="all-moves fresh fresh-v2 fresh-ccrl sts-v3 sts-v4 sts-v5 sts-v6" ;;
        esac
    fi
    # With no reply, bash completes file names.
    mapfile -t COMPREPLY < <(compgen -W "${choices//|/ }" -- "$word")
}
complete -o default -F _sts_rating sts_rating
