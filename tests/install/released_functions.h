// Every function of release 1.0, as it was declared. A header that disagrees fails to compile with
// this one. Lines may be added for a later release, and never changed.
#include <gridmill/azul_search.h>
#include <gridmill/checkers.h>
#include <gridmill/sokoban_search.h>

GmStatus gm_fail(GmError *, GmStatus, const char *, ...);
void gm_buffer_append(GmBuffer *, const void *, size_t);
void gm_buffer_puts(GmBuffer *, const char *);
void gm_buffer_printf(GmBuffer *, const char *, ...);
char *gm_buffer_reserve(GmBuffer *, size_t);
void gm_buffer_commit(GmBuffer *, size_t);
const char *gm_buffer_text(const GmBuffer *);
GmStatus gm_buffer_status(const GmBuffer *, GmError *);
void gm_buffer_clear(GmBuffer *);
void gm_buffer_free(GmBuffer *);
GmStatus gm_azul_board_read(FILE *, const char *, GmAzulBoard *, GmError *);
void gm_azul_board_format(const GmAzulBoard *, GmBuffer *);
void gm_azul_board_free(GmAzulBoard *);
const GmAzulRecipe *gm_azul_recipe(size_t);
GmStatus gm_azul_generate(const GmAzulRecipe *, GmAzulBoard *, GmError *);
GmStatus gm_azul_order_read(FILE *, const char *, const GmAzulBoard *, GmAzulOrder *, GmError *);
void gm_azul_order_format(const GmAzulOrder *, GmBuffer *);
void gm_azul_order_free(GmAzulOrder *);
GmStatus gm_azul_score(const GmAzulBoard *, const GmAzulOrder *, int64_t *, uint32_t *, GmError *);
bool gm_azul_credit(const GmAzulBoard *, int64_t, double *);
GmStatus gm_azul_split(const GmAzulBoard *, GmAzulSplit *, GmError *);
void gm_azul_split_free(GmAzulSplit *);
void gm_azul_revision(GmBuffer *);
uint32_t gm_azul_steps(uint32_t);
double gm_azul_expected_seconds(GmAzulShape);
GmAzulSearch *gm_azul_search_new(GmAzulShape, uint64_t);
void gm_azul_search_free(GmAzulSearch *);
bool gm_azul_search_finished(const GmAzulSearch *);
uint32_t gm_azul_search_jobs(const GmAzulSearch *, uint32_t);
GmJobSize gm_azul_search_job_size(const GmAzulSearch *, uint32_t, uint32_t);
GmStatus gm_azul_search_run(const GmAzulSearch *, uint32_t, uint32_t, const GmStop *, GmBuffer *,
                            GmError *);
GmStatus gm_azul_search_fold(GmAzulSearch *, const char *, GmError *);
GmStatus gm_azul_search_offer(GmAzulSearch *, const char *, GmError *);
void gm_azul_search_save(const GmAzulSearch *, GmBuffer *);
GmStatus gm_azul_search_settle(GmAzulSearch *, GmError *);
int64_t gm_azul_search_score(const GmAzulSearch *);
int64_t gm_azul_search_bound(const GmAzulSearch *);
const uint32_t *gm_azul_search_order(const GmAzulSearch *);
GmStatus gm_checkers_board_read(FILE *, const char *, GmCheckersBoard *, GmError *);
void gm_checkers_board_free(GmCheckersBoard *);
GmStatus gm_checkers_solve(const GmCheckersBoard *, GmCheckersPath *, GmError *);
GmStatus gm_checkers_check(const GmCheckersBoard *, const GmCheckersPath *, GmError *);
GmStatus gm_checkers_path_read(FILE *, const char *, GmCheckersPath *, GmError *);
void gm_checkers_path_format(const GmCheckersPath *, GmBuffer *);
void gm_checkers_path_free(GmCheckersPath *);
GmStatus gm_sokoban_grid_read(FILE *, const char *, GmSokobanGrid *, GmError *);
void gm_sokoban_grid_format(const GmSokobanGrid *, GmBuffer *);
GmStatus gm_sokoban_grid_check(const GmSokobanGrid *, GmError *);
GmSokobanSolver *gm_sokoban_solver_new(void);
void gm_sokoban_solver_free(GmSokobanSolver *);
GmStatus gm_sokoban_solve(GmSokobanSolver *, const GmSokobanGrid *, uint32_t *, GmBuffer *,
                          GmError *);
GmStatus gm_sokoban_recount(const GmSokobanGrid *, uint32_t *, GmError *);
double gm_sokoban_points(uint32_t);
void gm_sokoban_revision(GmBuffer *);
uint32_t gm_sokoban_steps(uint32_t);
uint32_t gm_sokoban_population_count(void);
GmSokobanPopulation *gm_sokoban_population_new(uint32_t, uint64_t);
GmSokobanPopulation *gm_sokoban_population_from(const GmSokobanGrid *, uint64_t);
void gm_sokoban_population_free(GmSokobanPopulation *);
uint32_t gm_sokoban_population_jobs(const GmSokobanPopulation *, uint32_t);
GmJobSize gm_sokoban_population_job_size(const GmSokobanPopulation *, uint32_t, uint32_t);
GmStatus gm_sokoban_population_run(const GmSokobanPopulation *, uint32_t, uint32_t,
                                   GmSokobanSolver *, const GmStop *, GmBuffer *, GmError *);
GmStatus gm_sokoban_population_fold(GmSokobanPopulation *, const char *, GmError *);
void gm_sokoban_population_save(const GmSokobanPopulation *, GmBuffer *);
bool gm_sokoban_population_best(const GmSokobanPopulation *, GmSokobanGrid *, uint32_t *);
bool gm_sokoban_record_best(const char *, GmSokobanGrid *, uint32_t *);
