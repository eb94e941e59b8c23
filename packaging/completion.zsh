#compdef bimq

# bimq offers the words that can come next. Where it has none, zsh offers files, also after an equals sign.
local -a offered=(${(f)"$(${${(Q)words[1]}/#\~/$HOME} complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)"})
if (( $#offered )); then
  compadd -S '' -- ${(M)offered:#*=}
  compadd -- ${offered:#*=}
  return 0
fi
compset -P 1 '*='
_files
