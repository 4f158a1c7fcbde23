#compdef cudalint

local -a rules
rules=(${${(f)"$(_call_program rules $words[1] --list-rules)"}%% *})

_arguments -S \
    '--format=[output format]:format:(text concise json sarif github)' \
    '--color=[when to use colour]:when:(auto always never)' \
    '(-q --quiet)'{-q,--quiet}'[print no progress and no closing line]' \
    "*--enable=[turn rules on]:rule:_sequence compadd - all hardening $rules" \
    "*--disable=[turn rules off]:rule:_sequence compadd - all hardening $rules" \
    '--coverage[list what was proved, presumed or left unknown]' \
    '--grid=[grid of kernels checked on their own]:X,Y,Z' \
    '--block=[block of kernels checked on their own]:X,Y,Z' \
    '-p[where compile_commands.json is]:folder:_files -/' \
    '--skip-unrelated[pass over named files that hold no CUDA]' \
    '--fix[make the edits that are certainly right]' \
    '--diff[print those edits as a patch]' \
    '--baseline=[hide the findings that a file records]:file:_files' \
    '--write-baseline=[record the findings in a file]:file:_files' \
    '(-j --jobs)'{-j+,--jobs=}'[workers at a time]:count' \
    '--time-limit=[processor time for a file]:seconds' \
    '--memory-limit=[memory for a file]:MiB' \
    '--no-cache[neither read nor write the cache]' \
    '--lsp[serve an editor]' \
    '--stdio[serve an editor]' \
    '--clientProcessId=[stop serving when this process ends]:process:_pids' \
    '--dump-walks[print the scenario, accesses and events of each walk]' \
    '--dump-ir[print the code as the analysis sees it]' \
    '-arch=[target]:target' \
    '*-gencode[target]:target' \
    '-std=[C++ standard]:standard:(c++11 c++14 c++17 c++20)' \
    '*-I+[include folder]:folder:_files -/' \
    '*-D+[define a macro]:macro' \
    '*-include[include a file first]:file:_files' \
    '(- *)--list-rules[list the rules]' \
    "(- *)--explain[print a rule's page]:rule:($rules)" \
    '(- *)--version[print the version]' \
    '(- *)'{-h,--help}'[print the help]' \
    '*:path:_files'
