#include "report/flow.h"

#include "os/display.h"

#include <string.h>

void flow_place(Flow *flow)
{
    flow->text->failed |= flow->piece.failed;
    if (flow->piece.size == 0)
        return;
    const size_t width = display_width(flow->piece.data);
    const size_t end = flow->column + strlen(flow->separator) + width + strlen(flow->line_end);
    if (flow->line_start && flow->column > 0 && end > DISPLAY_COLUMNS) {
        gm_buffer_printf(flow->text, "%s\n%s", flow->line_end, flow->line_start);
        flow->column = strlen(flow->line_start);
    } else if (flow->column > 0) {
        gm_buffer_puts(flow->text, flow->separator);
        flow->column += strlen(flow->separator);
    }
    gm_buffer_puts(flow->text, flow->piece.data);
    flow->column += width;
    gm_buffer_clear(&flow->piece);
}

void flow_words(Flow *flow, const char *prose, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (prose[i] == ' ')
            flow_place(flow);
        else
            gm_buffer_append(&flow->piece, &prose[i], 1);
    }
    flow_place(flow);
}

void flow_end(Flow *flow)
{
    flow_place(flow);
    gm_buffer_puts(flow->text, "\n");
    gm_buffer_free(&flow->piece);
    flow->column = 0;
}
