# Completion of cudalint for bash. Where it offers nothing, bash offers paths.

_cudalint() {
    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} listed='' choices
    # To bash, the sign in --format=json is a word of its own.
    if [[ $word == = ]]; then
        word=
    elif [[ $option == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    case $option in
    --format) choices='text concise json sarif github' ;;
    --color) choices='auto always never' ;;
    --enable | --disable | --explain)
        choices=$("$1" --list-rules 2>/dev/null | cut -d ' ' -f 1)
        [[ $option == --explain ]] || choices+=' hardening'
        listed=${word%"${word##*,}"}
        ;;
    *)
        [[ $word == -* ]] || return 0
        choices='--format= --color= --quiet --coverage --enable= --disable= --grid= --block= -p
            --skip-unrelated --fix --diff --baseline= --write-baseline= --jobs= --time-limit=
            --memory-limit= --no-cache --list-rules --explain --lsp --stdio --clientProcessId=
            --dump-walks --dump-ir --version --help
            -arch= -gencode -std= -include'
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -P "$listed" -W "$choices" -- "${word##*,}")
    if [[ ${COMPREPLY[0]-} == *= ]]; then
        compopt -o nospace 2>/dev/null
    fi
}

complete -o default -F _cudalint cudalint
