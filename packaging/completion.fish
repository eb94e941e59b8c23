# bimq offers the words that can come next. Where it has none, fish offers files.
function __bimq_offered
    set -l words (commandline -opc)
    set -l program (string replace -r '^~' $HOME -- $words[1])
    $program complete $words[2..] (commandline -ct | string collect --allow-empty) 2>/dev/null
end

complete -c bimq -n '__bimq_offered | string length -q' -f -a '(__bimq_offered)'
