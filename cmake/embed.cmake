# Writes OUTPUT, which defines embeddedFiles() with the text of each of FILES.
set(entries "")
foreach(file IN LISTS FILES)
    file(READ ${file} text)
    string(APPEND entries "        {\"${file}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"sim/embedded.hpp\"

const std::map<std::string_view, std::string_view>& spindrift::embeddedFiles() {
    static const std::map<std::string_view, std::string_view> files{
${entries}    };
    return files;
}
")
