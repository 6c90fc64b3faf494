// A strong solution: Dijkstra's algorithm on a binary heap, which stops at the goal.
// It prints a fastest route, though not always ours. It takes only mazes that are judge-legal.

#include <cstdio>
#include <cstring>
#include <queue>
#include <vector>

// Cells are numbered row by row, in a grid with a border of traps, so no step needs a bounds check.
const int WIDTH = 128;
const int CELLS = WIDTH * WIDTH;
const int START = WIDTH + 1;
const int STEPS[4] = {-WIDTH, -1, 1, WIDTH};
const int NO_ROUTE = -1;

struct Arrival {
    int seconds;
    int cell;

    // The heap gives its greatest entry first, so a later arrival counts as less.
    bool operator<(const Arrival& other) const {
        return seconds > other.seconds;
    }
};

char maze[CELLS];
bool is_queued[CELLS];
short previous[CELLS];

int fight_seconds(int cell) {
    return maze[cell] == '.' ? 0 : maze[cell] - '0';
}

// Entering a cell costs the same from every side, so the first arrival is the fastest, and each
// cell is queued once.
int search(int goal) {
    std::priority_queue<Arrival> waiting;
    memset(is_queued, 0, sizeof is_queued);
    is_queued[START] = true;
    waiting.push({0, START});
    while (!waiting.empty()) {
        int seconds = waiting.top().seconds;
        int here = waiting.top().cell;
        waiting.pop();
        if (here == goal) {
            return seconds;
        }
        for (int step : STEPS) {
            int next = here + step;
            if (maze[next] == 'X' || is_queued[next]) {
                continue;
            }
            is_queued[next] = true;
            previous[next] = here;
            waiting.push({seconds + 1 + fight_seconds(next), next});
        }
    }
    return NO_ROUTE;
}

void print_route(int goal) {
    std::vector<int> backwards;
    for (int cell = goal; cell != START; cell = previous[cell]) {
        backwards.push_back(cell);
    }
    int second = 0;
    while (!backwards.empty()) {
        int cell = backwards.back();
        backwards.pop_back();
        int from = previous[cell];
        int row = cell / WIDTH - 1;
        int column = cell % WIDTH - 1;
        second++;
        printf("%ds:(%d,%d)->(%d,%d)\n", second, from / WIDTH - 1, from % WIDTH - 1, row, column);
        for (int left = fight_seconds(cell); left > 0; left--) {
            second++;
            printf("%ds:FIGHT AT (%d,%d)\n", second, row, column);
        }
    }
}

int main() {
    int rows;
    int columns;
    while (scanf("%d %d", &rows, &columns) == 2) {
        memset(maze, 'X', (rows + 2) * WIDTH);
        for (int row = 0; row < rows; row++) {
            char* cells = maze + START + row * WIDTH;
            if (scanf("%100s", cells) != 1) {
                return 1;
            }
            cells[columns] = 'X';
        }
        int goal = rows * WIDTH + columns;
        int seconds = search(goal);
        if (seconds == NO_ROUTE) {
            puts("God please help our poor hero.");
        } else {
            printf("It takes %d seconds to reach the target position, let me show you the way.\n",
                   seconds);
            print_route(goal);
        }
        puts("FINISH");
    }
}
