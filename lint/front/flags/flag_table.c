#include "lint/front/flags/flag_table.h"

#include <glib.h>
#include <string.h>

static const FlagForm forms[] = {
    {"-I", VALUE_JOINED, FLAG_INCLUDE_FOLDER, NULL},
    {"--include-path --include-directory", VALUE_SEPARATE, FLAG_INCLUDE_FOLDER, NULL},
    {"-isystem -idirafter", VALUE_JOINED, FLAG_SYSTEM_FOLDER, NULL},
    {"--system-include", VALUE_SEPARATE, FLAG_SYSTEM_FOLDER, NULL},
    {"-iquote", VALUE_JOINED, FLAG_QUOTE_FOLDER, NULL},
    {"-include --include --pre-include -imacros", VALUE_SEPARATE, FLAG_PRE_INCLUDE, NULL},
    {"-D", VALUE_JOINED, FLAG_DEFINE, NULL},
    {"--define-macro", VALUE_SEPARATE, FLAG_DEFINE, NULL},
    {"-U", VALUE_JOINED, FLAG_UNDEFINE, NULL},
    {"--undefine-macro", VALUE_SEPARATE, FLAG_UNDEFINE, NULL},
    {"-std --std", VALUE_SEPARATE, FLAG_STANDARD, NULL},
    {"-x", VALUE_JOINED, FLAG_LANGUAGE, NULL},
    {"--x", VALUE_SEPARATE, FLAG_LANGUAGE, NULL},
    {"-arch --gpu-architecture --gpu-name", VALUE_SEPARATE, FLAG_ARCHITECTURE, NULL},
    {"--cuda-gpu-arch --offload-arch", VALUE_SEPARATE, FLAG_ADD_TARGET, NULL},
    {"-ccbin --compiler-bindir", VALUE_SEPARATE, FLAG_HOST_COMPILER, NULL},
    {"-gencode --generate-code", VALUE_SEPARATE, FLAG_GENERATE_CODE, NULL},
    {"-optf --options-file", VALUE_SEPARATE, FLAG_OPTIONS_FILE, NULL},
    {"@", VALUE_JOINED, FLAG_OPTIONS_FILE, NULL},
    {"-Xcompiler --compiler-options", VALUE_SEPARATE, FLAG_HOST_OPTIONS, NULL},
    {"-Wp,", VALUE_JOINED, FLAG_HOST_OPTIONS, NULL},
    {"-default-stream --default-stream -fgpu-default-stream", VALUE_SEPARATE, FLAG_DEFAULT_STREAM,
     NULL},
    {"--cuda-path", VALUE_SEPARATE, FLAG_TOOLKIT, NULL},

    {"-rdc --relocatable-device-code", VALUE_SEPARATE, FLAG_MACRO, "__CUDACC_RDC__"},
    {"-dc --device-c -fgpu-rdc -fcuda-rdc", VALUE_NONE, FLAG_MACRO, "__CUDACC_RDC__"},
    {"-fopenmp", VALUE_NONE, FLAG_MACRO, "_OPENMP=201511"},
    {"-G --device-debug", VALUE_NONE, FLAG_MACRO, "__CUDACC_DEBUG__"},
    {"-ewp --extensible-whole-program", VALUE_NONE, FLAG_MACRO, "__CUDACC_EWP__"},
    {"-extended-lambda --extended-lambda -expt-extended-lambda --expt-extended-lambda", VALUE_NONE,
     FLAG_MACRO, "__CUDACC_EXTENDED_LAMBDA__"},
    {"-expt-relaxed-constexpr --expt-relaxed-constexpr", VALUE_NONE, FLAG_MACRO,
     "__CUDACC_RELAXED_CONSTEXPR__"},

    // Their values could be taken for flags or for input files.
    {"-o --output-file -odir --output-directory -arbin --archiver-binary "
     "-ldir --libdevice-directory -keep-dir --keep-dir -target-dir --target-directory "
     "-Xptxas --ptxas-options -Xcudafe --cudafe-options -Xopencc --opencc-options -Xcicc "
     "-Xlinker --linker-options -Xnvlink --nvlink-options -Xarchive --archive-options "
     "-Xfatbin --fatbin-options -Xclang -Xcuda-ptxas -Xcuda-fatbinary -Xassembler -mllvm "
     "-Werror --Werror -maxrregcount --maxrregcount -t --threads -m --machine --optimize "
     "-MF -MT -MQ -MJ --dependency-output --dependency-target-name -code --gpu-code "
     "-cudart --cudart -cudadevrt --cudadevrt --library --library-path -run-args --run-args "
     "-ftz --ftz -prec-div --prec-div -prec-sqrt --prec-sqrt -fmad --fmad -dopt --dopt "
     "-diag-suppress --diag-suppress -diag-error --diag-error -diag-warn --diag-warn "
     "-split-compile --split-compile -compress-mode --compress-mode -time --time -e --entries "
     "-static-global-template-stub --static-global-template-stub -ftemplate-depth "
     "--ftemplate-depth -ftemplate-backtrace-limit --ftemplate-backtrace-limit "
     "-opt-info --optimization-info -Ofc --Ofast-compile -hls --host-linker-script -jtd "
     "--jump-table-density -device-entity-has-hidden-visibility -sanitize --sanitize "
     "--device-entity-has-hidden-visibility -split-compile-extended --split-compile-extended "
     "-fdevice-time-trace --fdevice-time-trace -idp --input-drive-prefix -ddp -dp --drive-prefix "
     "--dependency-drive-prefix -brief-diag --brief-diagnostics -device-stack-protector "
     "--device-stack-protector -frandom-seed --frandom-seed -qpp-config --qpp-config "
     "-include-pch -isysroot --sysroot -target --target",
     VALUE_SEPARATE, FLAG_IGNORED, NULL},
    {"-l -L -O", VALUE_JOINED, FLAG_IGNORED, NULL},
    {"-c --compile -E -S -M -MM -MD -MMD -MP -ptx --ptx -cubin --cubin -fatbin --fatbin -cuda "
     "--cuda -lib --lib -link --link -dlink --device-link -dlto -shared --shared -g --debug -pg "
     "-w --disable-warnings -lineinfo --generate-line-info -use_fast_math --use_fast_math -keep "
     "--keep -save-temps --save-temps -deviceemu --device-emulation -restrict --restrict "
     "-res-usage --resource-usage -src-in-ptx --source-in-ptx -extra-device-vectorization "
     "--extra-device-vectorization -allow-unsupported-compiler --allow-unsupported-compiler "
     "-forward-unknown-to-host-compiler --forward-unknown-to-host-compiler "
     "-forward-unknown-to-host-linker --forward-unknown-to-host-linker -forward-unknown-opts "
     "--forward-unknown-opts --use-local-env --Wno-deprecated-gpu-targets "
     "--Wno-deprecated-declarations --display-error-number --generate-dependencies-with-compile "
     "-optix-ir --optix-ir --ltoir --preprocess --generate-dependencies -dw --device-w -run --run "
     "--generate-nonsystem-dependencies --generate-nonsystem-dependencies-with-compile "
     "--generate-dependency-targets -objtemp --objdir-as-tempdir -use-local-env --profile "
     "-force-cl-env-setup --force-cl-env-setup --dlink-time-opt --lto -gen-opt-lto --gen-opt-lto "
     "-noeh --no-exceptions -nohdinitlist --no-host-device-initializer-list -nohdmoveforward "
     "--no-host-device-move-forward --m64 -noprof --dont-use-profile -dryrun --dryrun -v --verbose "
     "-fdevice-syntax-only --fdevice-syntax-only -clean --clean-targets --no-align-double -nodlink "
     "--no-device-link -keep-device-functions --keep-device-functions --Wreorder -no-compress "
     "--no-compress --Wdefault-stream-launch --Wmissing-launch-bounds --Wext-lambda-captures-this "
     "-astoolspatch --compile-as-tools-patch -code-ls --list-gpu-code -arch-ls --list-gpu-arch "
     "-err-no -no-err-no --no-display-error-number -aug-hls --augment-host-linker-script -r "
     "--relocatable-link -reloc-ptx --relocatable-ptx -jobserver --jobserver -V "
     "-pthread -pedantic -fPIC -fpic -fPIE -ffast-math -m32 -m64 -t0",
     VALUE_NONE, FLAG_IGNORED, NULL},
    {"-W -march= -mtune= -fvisibility=", VALUE_ANY_TAIL, FLAG_IGNORED, NULL},
};

const FlagForm *flag_table_find(const char *word, const char **value) {
    const FlagForm *best = NULL;
    size_t best_length = 0;
    for (const FlagForm *form = forms; form < forms + G_N_ELEMENTS(forms); form++) {
        for (const char *name = form->names; *name; name += *name == ' ') {
            size_t length = strcspn(name, " ");
            if (length > best_length && strncmp(word, name, length) == 0 &&
                (!word[length] || form->value == VALUE_JOINED || form->value == VALUE_ANY_TAIL ||
                 (form->value == VALUE_SEPARATE && word[length] == '='))) {
                best = form;
                best_length = length;
            }
            name += length;
        }
    }
    const char *tail = word + best_length;
    *value = *tail ? tail + (*tail == '=') : NULL;
    return best;
}
