# bimq offers the words that can come next. Where it has none, bash offers files.
_bimq() {
  local before=${COMP_LINE:0:COMP_POINT} words
  read -a words <<<"$before"  # Without -r, so that my\ model.ifc is one word.
  [[ $before != *' ' ]] || words+=('')
  mapfile -t COMPREPLY < <("${1/#\~/$HOME}" complete "${words[@]:1}" 2>/dev/null)
  [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace
  # bash replaces only what follows an equals sign.
  [[ ${words[-1]} != *=* || $COMP_WORDBREAKS != *=* ]] || COMPREPLY=("${COMPREPLY[@]#*=}")
}
complete -o default -F _bimq bimq
