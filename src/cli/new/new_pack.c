#include "new/new_pack.h"

#include <stdio.h>

pack_path new_pack_path(const new_pack *pack, const char *name) {
    pack_path path;
    snprintf(path.text, sizeof path.text, "%s/%s/%s", pack->folder, pack->place->name, name);
    return path;
}
