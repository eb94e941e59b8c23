complete -c bimq -a '(bimq complete (commandline -opc)[2..] (commandline -ct | string collect --allow-empty) 2>/dev/null)'
