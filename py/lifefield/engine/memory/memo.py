"""Recent results of one tree operation, so that a square that repeats is worked on once.

A memo may be overwritten by another, which costs only time. Each operation takes a new ticket,
so no memo outlives the nodes that it names.
"""

from lifefield.engine.memory.layout import HEADER, MEMO, MEMO_BYTES, Node
from lifefield.jit import I32, Record


class Memo(Record):
    ticket: I32
    first: Node
    second: Node
    result: Node


def forget_memos() -> None:
    HEADER.ticket += 1


def memo_for(first: Node, second: Node) -> Memo:
    code = (I32(first) + I32(second) * 0x2F0B4C47) * 0x9E3779B1 >> 11
    return Memo(MEMO + (code & MEMO_BYTES - Memo.extent))


def recalls(memo: Memo, first: Node, second: Node) -> I32:
    return (memo.ticket == HEADER.ticket) & (memo.first == first) & (memo.second == second)


def remember(memo: Memo, first: Node, second: Node, result: Node) -> Node:
    memo.ticket, memo.first, memo.second, memo.result = HEADER.ticket, first, second, result
    return result
