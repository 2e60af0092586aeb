// job.hpp: what the benchmark asks of a peer.
//
// In: "WIDTH HEIGHT COUNT", a row of digits for each row of the map (a cost, or 0 for a wall), and
// "X Y X Y" for each query. Out: a cost a line, then the CPU seconds that the queries alone took:
// the least of several runs, by the rule of best_seconds in work/base.c.
#pragma once

#include <cmath>
#include <cstdio>
#include <ctime>
#include <iostream>
#include <string>
#include <vector>

struct Query {
    int from_x, from_y, to_x, to_y;
};

struct Job {
    int width = 0, height = 0;
    std::vector<char> cells;
    std::vector<Query> queries;

    Job() {
        size_t count = 0;
        std::cin >> width >> height >> count;
        for (std::string row; cells.size() < size_t(width) * height && std::cin >> row;)
            for (char digit : row) cells.push_back(char(digit - '0'));
        queries.resize(count);
        for (Query &q : queries) std::cin >> q.from_x >> q.from_y >> q.to_x >> q.to_y;
    }

    int cost(int x, int y) const {
        return x < 0 || y < 0 || x >= width || y >= height ? 0 : cells[size_t(y) * width + x];
    }

    // The cost of a step to one of the eight neighbours, or 0 if it hits a wall or cuts a corner.
    int step(int x, int y, int to_x, int to_y) const {
        return cost(x, to_y) && cost(to_x, y) ? cost(to_x, to_y) : 0;
    }

    template <class Solve> void answer(Solve solve) const {
        std::vector<double> costs;
        double seconds = INFINITY, spent = 0;
        for (int runs = 0; runs < 9 && spent < (runs < 3 ? 0.15 : 0.03); runs++) {
            costs.clear();
            std::clock_t began = std::clock();
            for (const Query &q : queries) costs.push_back(solve(q));
            double took = double(std::clock() - began) / CLOCKS_PER_SEC;
            seconds = std::fmin(seconds, took);
            spent += took;
        }
        for (double found : costs) std::printf("%.12g\n", found);
        std::printf("%.9g\n", seconds);
    }
};
