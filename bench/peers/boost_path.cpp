// Boost.Graph's A* for the octile piece, on its most compact graph, built off the clock.
#include "job.hpp"

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <cmath>

struct Edge {
    double length;
};
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Edge,
                                                 boost::no_property, unsigned, unsigned>;

struct Arrived {};

struct StopAt : boost::default_astar_visitor {
    unsigned goal;
    void examine_vertex(unsigned vertex, const Graph &) const {
        if (vertex == goal) throw Arrived();
    }
};

int main() {
    const Job job;
    std::vector<int> vertex_of(job.cells.size());
    std::vector<std::pair<int, int>> cell_of;
    for (size_t i = 0; i < job.cells.size(); i++) {
        vertex_of[i] = int(cell_of.size());
        if (job.cells[i]) cell_of.emplace_back(i % job.width, i / job.width);
    }
    auto vertex = [&](int x, int y) { return unsigned(vertex_of[size_t(y) * job.width + x]); };

    std::vector<std::pair<unsigned, unsigned>> ends;
    std::vector<Edge> edges;
    for (auto [x, y] : cell_of)
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++) {
                if (!(dx || dy) || !job.step(x, y, x + dx, y + dy)) continue;
                ends.emplace_back(vertex(x, y), vertex(x + dx, y + dy));
                edges.push_back({dx && dy ? M_SQRT2 : 1});
            }
    size_t count = cell_of.size();
    Graph graph(boost::edges_are_sorted, ends.begin(), ends.end(), edges.begin(), count);
    std::vector<double> distance(count), rank(count);
    std::vector<unsigned> before(count);
    std::vector<boost::default_color_type> colour(count);

    job.answer([&](const Query &q) {
        auto estimate = [&](unsigned v) {
            int dx = std::abs(cell_of[v].first - q.to_x), dy = std::abs(cell_of[v].second - q.to_y);
            return std::max(dx, dy) + (M_SQRT2 - 1) * std::min(dx, dy);
        };
        StopAt stop{{}, vertex(q.to_x, q.to_y)};
        try {
            boost::astar_search(graph, vertex(q.from_x, q.from_y), estimate,
                                boost::visitor(stop)
                                    .weight_map(boost::get(&Edge::length, graph))
                                    .distance_map(distance.data())
                                    .rank_map(rank.data())
                                    .color_map(colour.data())
                                    .predecessor_map(before.data()));
        } catch (const Arrived &) {
            return distance[stop.goal];
        }
        return -1.0;
    });
}
