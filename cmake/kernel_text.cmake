# Lets a target include FILE.text, a string literal of a kernel's file, which the GL back ends compile as they run.
function(spindrift_kernel_text target file)
    file(READ ${file} text)
    file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${file}.text CONTENT "R\"kernel(@text@)kernel\"\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
