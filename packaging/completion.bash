# bimq offers the words that can come next. Where it has none, bash offers files.
_bimq() {
  local before=${COMP_LINE:0:COMP_POINT} words
  read -ra words <<<"$before"
  [[ $before != *' ' ]] || words+=('')
  mapfile -t COMPREPLY < <("$1" complete "${words[@]:1}" 2>/dev/null)
  [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace
}
complete -o default -F _bimq bimq
