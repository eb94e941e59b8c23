#compdef bimq

local -a offered=(${(f)"$(${words[1]} complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
if (( $#offered )); then
  compadd -S '' -- ${(M)offered:#*=}
  compadd -- ${offered:#*=}
else
  _files
fi
