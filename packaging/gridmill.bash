# Bash completion for gridmill. It reads the commands and options from the program's own --help.
# shellcheck shell=bash

# _gridmill_offer COMPGEN_OPTION...: adds the matches for the word being completed.
_gridmill_offer() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@" -- "$word")
}

# _gridmill_offer_kind KIND: the same for a kind of argument, as the help names it.
_gridmill_offer_kind() {
    case $1 in
    *DIR*) compopt -o filenames 2>/dev/null; _gridmill_offer -d ;;
    *FILE* | *PATH* | *BOARD* | *GRID*) compopt -o filenames 2>/dev/null; _gridmill_offer -f ;;
    \[[[:lower:]]*) _gridmill_offer -W "${1//[][]/}" ;;
    esac
}

# _gridmill_offer_arguments HELP: completes what follows a command.
_gridmill_offer_arguments() {
    local previous=${COMP_WORDS[COMP_CWORD - 1]}
    # Bash splits --name=value into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    local line options='' option_line='^  ((-.), )?(--[a-z-]+) ([^ ]*)'
    while IFS= read -r line; do
        [[ $line =~ $option_line ]] || continue
        local letter=${BASH_REMATCH[2]} name=${BASH_REMATCH[3]} value=${BASH_REMATCH[4]}
        if [[ $value && ($previous == "$name" || $previous == "$letter") ]]; then
            _gridmill_offer_kind "$value"
            return
        fi
        options+=" $name"
    done <<<"$1"

    local usage=${1%%$'\n'*}
    local operands=${usage#*'[OPTION]...'}
    if [[ $word == -* || ! $operands ]]; then
        _gridmill_offer -W "$options"
    else
        _gridmill_offer_kind "${operands# }"
    fi
}

_gridmill() {
    local program=${COMP_WORDS[0]/#\~/$HOME} word=${COMP_WORDS[COMP_CWORD]}
    local typed="${COMP_WORDS[*]:1:COMP_CWORD-1} " line next_words=''
    local command_line='^  ([a-z]+( [a-z]+)?)  '
    COMPREPLY=()
    while IFS= read -r line; do
        [[ $line =~ $command_line ]] || continue
        local name
        read -ra name <<<"${BASH_REMATCH[1]}"
        if [[ $typed == "${name[*]} "* ]]; then
            _gridmill_offer_arguments "$("$program" "${name[@]}" --help)"
            return
        fi
        local next=" ${name[COMP_CWORD - 1]-}"
        if [[ $typed == "${name[*]:0:COMP_CWORD-1} " && $next_words != *"$next" ]]; then
            next_words+=$next
        fi
    done < <("$program" --help 2>/dev/null)
    [[ $COMP_CWORD -eq 1 && $word == -* ]] && next_words='--help --version'
    _gridmill_offer -W "$next_words"
}

complete -F _gridmill gridmill
