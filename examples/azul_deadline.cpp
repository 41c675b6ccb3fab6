// From C++: searches the Azul board on standard input for ten seconds, or until the order is proved
// optimal, and prints the score and the bound.
#include <gridmill/azul_search.h>

#include <chrono>
#include <iostream>

using Clock = std::chrono::steady_clock;

static bool has_passed(void *deadline)
{
    return Clock::now() >= *static_cast<Clock::time_point *>(deadline);
}

int main()
{
    constexpr uint64_t seed = 1;
    constexpr uint32_t endless_effort = UINT32_MAX;
    Clock::time_point deadline = Clock::now() + std::chrono::seconds(10);
    const GmStop stop{has_passed, &deadline};

    GmAzulBoard board;
    GmAzulSolution solution;
    GmError error;
    GmStatus status = gm_azul_board_read(stdin, "stdin", &board, &error);
    if (status == GM_OK)
        status = gm_azul_solve(&board, seed, endless_effort, &stop, &solution, &error);
    gm_azul_board_free(&board);
    if (status != GM_OK) {
        std::cerr << error.message << '\n';
        return 1;
    }
    std::cout << "score " << solution.score << ", bound " << solution.bound << '\n';
    gm_azul_solution_free(&solution);
}
