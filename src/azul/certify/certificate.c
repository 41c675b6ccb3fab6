// The lines of a certificate that speak of the board, and the call that makes a whole one.
#include <gridmill/azul_search.h>
#include <gridmill/certificate.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { FORMAT_VERSION = 2 };

static uint32_t checksum_of(const GmAzulBoard *board)
{
    const size_t area = (size_t)board->rows * board->columns;
    uLong checksum = 0;
    for (size_t done = 0; done < area;) {
        Bytef symbols[4096];
        uInt count = 0;
        while (count < sizeof symbols && done < area)
            symbols[count++] = board->occupied[done++] ? 'X' : '.';
        checksum = crc32(checksum, symbols, count);
    }
    return (uint32_t)checksum;
}

void gm_azul_certificate_begin(const GmAzulBoard *board, GmBuffer *text)
{
    gm_buffer_printf(text, "gridmill-certificate %d\nboard %" PRIu32 " %" PRIu32 " %" PRIu32 "\n",
                     FORMAT_VERSION, board->rows, board->columns, checksum_of(board));
}

void gm_azul_certificate_name(const GmAzulComponent *component, bool is_copy, GmBuffer *text)
{
    const GmCell first = component->shape.cells[0];
    gm_buffer_printf(text, "%s %" PRIu32 " %" PRIu32 "\n", is_copy ? "copy" : "shape",
                     component->origin.row + first.row + 1,
                     component->origin.column + first.column + 1);
}

void gm_azul_certificate_end(int64_t bound, GmBuffer *text)
{
    gm_buffer_printf(text, "bound %" PRId64 "\n", bound);
}

typedef struct {
    uint64_t seed;
    uint32_t effort;
    const GmStop *stop;
    GmBuffer *text;
    GmError *error;
} Request;

static GmStatus search_shape(const Request *request, GmAzulShape shape, GmBuffer *record,
                             int64_t *bound)
{
    GmAzulSearch *search = gm_azul_search_new(shape, request->seed);
    if (!search)
        return gm_fail_memory(request->error);
    GmStatus status = gm_search_advance(gm_azul_search_kind(), search, request->effort,
                                        request->stop, request->error);
    if (status == GM_OK) {
        gm_azul_search_save(search, record);
        *bound = gm_azul_search_bound(search);
        status = gm_buffer_status(record, request->error);
    }
    gm_azul_search_free(search);
    return status;
}

static GmStatus certify_shape(const Request *request, GmAzulShape shape, int64_t *bound)
{
    GmBuffer record = {0};
    GmAzulCertifier *certifier = NULL;
    GmStatus status = search_shape(request, shape, &record, bound);
    if (status == GM_OK)
        status = gm_azul_certifier_new(shape, record.data, &certifier, request->error);
    for (uint32_t job = 0; status == GM_OK && job < gm_azul_certifier_jobs(certifier); job++) {
        int64_t shortfall = 0;
        status = gm_azul_certifier_run(certifier, job, request->stop, request->text, &shortfall,
                                       request->error);
        *bound += shortfall;
    }
    gm_azul_certifier_free(certifier);
    gm_buffer_free(&record);
    return status;
}

static int compare_shapes(const GmAzulComponent *first, const GmAzulComponent *second)
{
    if (first->shape.count != second->shape.count)
        return first->shape.count < second->shape.count ? -1 : 1;
    return memcmp(first->shape.cells, second->shape.cells, first->shape.count * sizeof(GmCell));
}

// Equal shapes keep their order on the board, whatever qsort() would do with a tie.
static int compare_components(const void *left, const void *right)
{
    const GmAzulComponent *first = left;
    const GmAzulComponent *second = right;
    const int by_shape = compare_shapes(first, second);
    if (by_shape != 0)
        return by_shape;
    if (first->origin.row != second->origin.row)
        return first->origin.row < second->origin.row ? -1 : 1;
    return first->origin.column < second->origin.column ? -1 : 1;
}

GmStatus gm_azul_certify(const GmAzulBoard *board, uint64_t seed, uint32_t effort,
                         const GmStop *stop, GmBuffer *text, int64_t *bound, GmError *error)
{
    GmAzulSplit split;
    GmStatus status = gm_azul_split(board, &split, error);
    if (status != GM_OK)
        return status;
    if (split.count > 1)
        qsort(split.components, split.count, sizeof *split.components, compare_components);
    const Request request = {seed, effort, stop, text, error};
    gm_azul_certificate_begin(board, text);
    *bound = 0;
    int64_t shape_bound = 0;
    for (size_t i = 0; i < split.count && status == GM_OK; i++) {
        const GmAzulComponent *component = &split.components[i];
        const bool is_copy = i > 0 && compare_shapes(component - 1, component) == 0;
        gm_azul_certificate_name(component, is_copy, text);
        if (!is_copy)
            status = certify_shape(&request, component->shape, &shape_bound);
        *bound += shape_bound;
    }
    gm_azul_split_free(&split);
    if (status != GM_OK)
        return status;
    gm_azul_certificate_end(*bound, text);
    return gm_buffer_status(text, error);
}
