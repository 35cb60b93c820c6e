"""Graphs as edge lists and as mappings."""

import json

import networkx as nx
import pytest

from wayout import Graph, Maze, MazeError, parse


def edges_of(graph):
    spans = zip(graph.nodes, graph.first, graph.first[1:], strict=False)
    return {
        (node, graph.nodes[graph.heads[edge]], graph.weights[edge])
        for node, first, last in spans
        for edge in range(first, last)
    }


HOUSE = nx.Graph([("hall", "den", {"weight": 2.5}), ("den", "yard"), ("hall", "loft")])
PATH = nx.path_graph([1, 2, 3, 4])


@pytest.mark.parametrize(
    ("text", "graph"),
    [
        ("# my house\nhall den 2.5\nden  yard\n\nhall loft 1\n", HOUSE),
        ('source,target,weight\nhall,den,"2.5"\nden,yard,1\nhall,loft,1', HOUSE),
        ("hall;den;2.5\nden;yard;\nhall;loft;\nden;hall;9", HOUSE),
        ("\n".join(nx.generate_edgelist(HOUSE)), HOUSE),
        ("My house\n\nCost;To;note;From\n2,5;den;a;hall\n1;yard;;den\n1;loft;b;hall", HOUSE),
        ("caf\u00e9 inn\ncafe\u0301 bar", nx.Graph([("café", "inn"), ("café", "bar")])),
        ("My house,,\nhall,den,2.5\nden,yard,1\nhall,loft,1\nTotal,,4.5", HOUSE),
        ("sep=;\nid;Start;End;km\n1;hall;den;2,5\n2;den;yard;1\n3;hall;loft;1", HOUSE),
        ("from,to\nA&amp;B,a\na,A", nx.Graph([("A&amp;B", "a"), ("a", "A")])),
        (
            json.dumps({"edges": [{"From": "a", "To": "b", "km": 3}]}),
            {"a": {"b": 3}, "b": {"a": 3}},
        ),
        ('{"a": ["b"], "b": ["a", "b"]}', {"a": ["b"], "b": ["a", "b"]}),
        ("u v\nv w", nx.Graph(["uv", "vw"])),
        ("a -> b\nb->c", nx.DiGraph(["ab", "bc"])),
        ("from\tto\n1\t2\n2\t3\n3\t4", PATH),
        (json.dumps(nx.to_dict_of_lists(PATH)), PATH),
        (json.dumps(nx.to_dict_of_dicts(HOUSE)), HOUSE),
        (json.dumps(nx.node_link_data(HOUSE, edges="links")), HOUSE),
        (json.dumps({"edges": list(PATH.edges)}), PATH),
        (json.dumps({"graph": {"a": [["b", 2]]}, "name": "x"}), {"a": {"b": 2}}),
        ('{"0,0": ["0,1"], "(0, 1)": [[0, 0]]}', nx.grid_2d_graph(1, 2)),
        (repr(nx.to_dict_of_lists(nx.grid_2d_graph(2, 2))), nx.grid_2d_graph(2, 2)),
    ],
)
def test_forms(text, graph):
    assert edges_of(parse(text)) == edges_of(Graph(graph))


@pytest.mark.parametrize(
    "text", ["1 2\n2 3\n3 4", "4 3\n1 2\n2 3\n3 4", "[[1, 2], [2, 3], [3, 4]]"]
)
def test_bare_numbers_are_edges_on_request(text):
    with pytest.raises(MazeError, match="--graph"):
        parse(text)
    assert edges_of(parse(text, graph=True)) == edges_of(Graph(PATH))
    assert edges_of(parse(text, directed=True)) == {(1, 2, 1), (2, 3, 1), (3, 4, 1)}


def test_a_slip_in_an_edge_list_is_named_without_the_option():
    with pytest.raises(MazeError, match="line 1 is no edge"):
        parse("hall,den,n/a\nden,yard,1\nhall,yard,4")


@pytest.mark.parametrize("text", ["S X\nO G", "0 1\n0 0", "A,X\nO,B"])
def test_a_narrow_grid_is_no_graph(text):
    assert parse(text) == Maze([[0, 1], [0, 0]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a b\nb c far", "line 2 is no edge"),
        ("from,to,weight\n,b,1", "line 2 is no edge"),
        ("a b -1", "line 1 is no edge"),
        ("a -> b\nb c", "line 2 has no ->"),
        ("hall den\nDen yard", "line 2: 'Den' is 'den' in an earlier line"),
        ("from,to,km,hours\na,b,1,2", "each of 'hours' 'km' may be the weight"),
        ("a: b\nb: c", "line 1 is no edge; give a node's neighbours as a JSON mapping"),
        ("# nothing", "no edges"),
        ("[[0, 0, 0, 0]]", "edge 1 is no edge"),
        ('{"maze": [[0, 0, 0], [0, 0, 0]]}', "--graph cannot apply"),
    ],
)
def test_faults(text, message):
    with pytest.raises(MazeError, match=message):
        parse(text, graph=True)
