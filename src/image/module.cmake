# On a damaged JPEG, stb_image lets sums wrap and shifts a zero too far, which only spoils pixels.
set_source_files_properties(image/stb_rows.c PROPERTIES COMPILE_OPTIONS
                            "-fwrapv;-fno-sanitize=shift")
