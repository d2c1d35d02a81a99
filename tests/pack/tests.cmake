# Turkish has a decimal comma and a dotless i. Few machines have it installed, so it is made here.
find_program(FSK_LOCALEDEF localedef)
if(FSK_LOCALEDEF AND EXISTS /usr/share/i18n/locales/tr_TR AND NOT CMAKE_CROSSCOMPILING)
  set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
  file(MAKE_DIRECTORY ${locales})
  add_test(NAME make_turkish_locale COMMAND ${FSK_LOCALEDEF} -i tr_TR -f ISO-8859-9 ${locales}/tr_TR)
  set_tests_properties(make_turkish_locale PROPERTIES LABELS pack FIXTURES_SETUP turkish)
  set_tests_properties(test_config PROPERTIES FIXTURES_REQUIRED turkish ENVIRONMENT LOCPATH=${locales})
endif()
