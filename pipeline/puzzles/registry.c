#include "puzzles/registry.h"

#include "puzzles/azul/view.h"
#include "puzzles/checkers/view.h"
#include "puzzles/sokoban/view.h"

Views registry_views(void)
{
    static const View *const views[] = {&AZUL_VIEW, &SOKOBAN_VIEW, &CHECKERS_VIEW};
    return (Views){views, sizeof views / sizeof(View *)};
}
