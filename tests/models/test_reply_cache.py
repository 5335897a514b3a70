from kgarev.models.base import Reply, Request
from kgarev.models.reply_cache import ReplyCache

ONE, TWO = Request("", "one", ".*"), Request("", "two", ".*")


class Echo:
    def __init__(self):
        self.asked = []

    def complete(self, requests):
        self.asked += [request.text for request in requests]
        return [Reply(request.text, 7) for request in requests]


def test_a_kept_reply_costs_its_tokens_once():
    memory = ReplyCache(model := Echo(), keeps=True)
    memory.prepare([ONE, TWO, ONE])
    replies = [memory.complete([request])[0] for request in (TWO, ONE, TWO)]
    assert [(reply.text, reply.tokens) for reply in replies] == [("two", 7), ("one", 7), ("two", 0)]
    assert model.asked == ["one", "two"]


def test_a_reply_that_is_not_kept_serves_once():
    memory = ReplyCache(model := Echo(), keeps=False)
    memory.prepare([ONE])
    assert [reply.text for _ in range(2) for reply in memory.complete([TWO, ONE])] == ["two", "one"] * 2
    assert model.asked == ["one", "two", "two", "one"]
