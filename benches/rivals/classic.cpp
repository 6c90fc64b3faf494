// The solution that most people write: a first-in first-out queue, `cin` and `printf`.
// It follows the tie rule in docs/formats.md, so it prints the same bytes as `ignatius solve`.
// It takes only mazes that are judge-legal.

#include <climits>
#include <cstdio>
#include <iostream>
#include <queue>

struct Cell {
    int row;
    int column;
};

const int MAX_SIDE = 100;
const int UNREACHED = INT_MAX;
// The order decides ties: up, left, right, down.
const Cell STEPS[4] = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};

int rows;
int columns;
char maze[MAX_SIDE][MAX_SIDE];
int best[MAX_SIDE][MAX_SIDE];
Cell previous[MAX_SIDE][MAX_SIDE];

int fight_seconds(Cell cell) {
    char mark = maze[cell.row][cell.column];
    return mark == '.' ? 0 : mark - '0';
}

bool can_enter(Cell cell) {
    if (cell.row < 0 || cell.row >= rows || cell.column < 0 || cell.column >= columns) {
        return false;
    }
    return maze[cell.row][cell.column] != 'X';
}

// A cell joins the queue again each time that its time improves.
void search() {
    std::queue<Cell> waiting;
    best[0][0] = 0;
    waiting.push({0, 0});
    while (!waiting.empty()) {
        Cell here = waiting.front();
        waiting.pop();
        for (Cell step : STEPS) {
            Cell next = {here.row + step.row, here.column + step.column};
            if (!can_enter(next)) {
                continue;
            }
            int seconds = best[here.row][here.column] + 1 + fight_seconds(next);
            if (seconds < best[next.row][next.column]) {
                best[next.row][next.column] = seconds;
                previous[next.row][next.column] = here;
                waiting.push(next);
            }
        }
    }
}

void print_route_to(Cell cell) {
    if (cell.row == 0 && cell.column == 0) {
        return;
    }
    Cell from = previous[cell.row][cell.column];
    print_route_to(from);
    int second = best[from.row][from.column] + 1;
    printf("%ds:(%d,%d)->(%d,%d)\n", second, from.row, from.column, cell.row, cell.column);
    while (second < best[cell.row][cell.column]) {
        second++;
        printf("%ds:FIGHT AT (%d,%d)\n", second, cell.row, cell.column);
    }
}

int main() {
    while (std::cin >> rows >> columns) {
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                std::cin >> maze[row][column];
                best[row][column] = UNREACHED;
            }
        }
        search();
        int seconds = best[rows - 1][columns - 1];
        if (seconds == UNREACHED) {
            puts("God please help our poor hero.");
        } else {
            printf("It takes %d seconds to reach the target position, let me show you the way.\n",
                   seconds);
            print_route_to({rows - 1, columns - 1});
        }
        puts("FINISH");
    }
}
