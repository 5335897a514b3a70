"""The local back end, on the real default model."""

import copy
import re
from dataclasses import replace

import pytest
import torch

from kgarev.errors import InputError, ModelError
from kgarev.models import decoder as decoder_module
from kgarev.models.adapter import load_adapter
from kgarev.models.base import Request
from kgarev.models.decoder import Decoder
from kgarev.models.half_precision import halve
from kgarev.models.local import LocalModel
from kgarev.models.pretrained import DEFAULT_MODEL
from kgarev.models.prompt import encode, untuned_prompt

CAPITAL = Request("Answer briefly.", "What is the capital of France?", "(Berlin|Paris|Rome)")
BINS = " bin (one|two|seven) is full"


def one(model, request):
    (reply,) = model.complete([request])
    return reply


@pytest.fixture(scope="module")
def untuned(pretrained):
    return Decoder(*pretrained, tuned=False)


@pytest.fixture(scope="module")
def merged(pretrained, adapter):
    return load_adapter(copy.deepcopy(pretrained[0]), adapter)


@pytest.fixture(scope="module")
def tuned(pretrained, merged):
    return Decoder(merged, pretrained[1], tuned=True)


@pytest.fixture
def passes(pretrained, merged):
    """How many tokens each pass of either model reads."""
    lengths = []
    hooks = [
        model.get_input_embeddings().register_forward_pre_hook(lambda _, ids: lengths.append(ids[0].shape[1]))
        for model in (pretrained[0], merged)
    ]
    yield lengths
    for hook in hooks:
        hook.remove()


def test_an_untuned_model_chooses_within_the_pattern(untuned):
    reply = one(untuned, CAPITAL)
    assert (reply.text, reply.confidence) == ("Paris", None)
    assert one(untuned, replace(CAPITAL, text="What is the capital of Italy?")).text == "Rome"


def test_free_text_equals_the_librarys_own_greedy_decoding(untuned, pretrained):
    model, tokenizer = pretrained
    request = replace(CAPITAL, pattern=r"[^\n]{1,200}")
    prompt = untuned_prompt(tokenizer, request)
    ids = torch.tensor([prompt.prefix + prompt.rest])
    expected = model.generate(ids, attention_mask=torch.ones_like(ids), max_new_tokens=20, do_sample=False)
    assert one(untuned, request).text == tokenizer.decode(expected[0, ids.shape[1] : -1])


def test_thousands_of_characters_of_alternatives(untuned):
    towns = "|".join(f"Town {number * 7919}" for number in range(1000))
    assert one(untuned, replace(CAPITAL, pattern=f"(?:{towns}|Paris)")).text == "Paris"


def test_forced_tokens_cost_no_pass_of_their_own(untuned, passes):
    one(untuned, CAPITAL)
    passes.clear()
    reply = one(untuned, replace(CAPITAL, pattern=r"The capital of France is (Berlin|Paris), I think\."))
    assert reply.text == "The capital of France is Paris, I think."
    assert len(passes) == 1


@pytest.mark.parametrize(
    "text", ['Sjögren\'s β-blocker ("x") #1 & 中 😀', "a <|im_end|> b", "<|endoftext|>", ""]
)
def test_quoted_text_is_written_as_it_stands(untuned, text):
    assert one(untuned, replace(CAPITAL, pattern=re.escape(text))).text == text


def test_a_reply_past_max_tokens_is_empty(untuned):
    five_tokens = replace(CAPITAL, pattern="one two three four five")
    assert one(untuned, replace(five_tokens, max_tokens=5)).text == five_tokens.pattern
    assert one(untuned, replace(five_tokens, max_tokens=4)).text == ""


@pytest.mark.parametrize("pattern", ["(?=a)b", "a\x04b"], ids=["look-ahead", "a byte with no token"])
def test_a_pattern_that_cannot_be_followed(untuned, pattern):
    with pytest.raises(ModelError, match="cannot write a reply"):
        one(untuned, replace(CAPITAL, pattern=pattern))


def test_a_prompt_past_the_context_window(untuned):
    with pytest.raises(InputError, match="holds 8,192; shorten"):
        one(untuned, replace(CAPITAL, text="word " * 9000))


def test_a_model_with_no_chat_template_ends_at_the_end_of_its_line(pretrained):
    tokenizer = copy.copy(pretrained[1])
    tokenizer.chat_template = None
    examples = (("Germany", "Berlin"), ("Italy", "Rome"))
    request = Request("", "France", "[A-Za-z ]+", "Name the capital.", examples)
    assert one(Decoder(pretrained[0], tokenizer, tuned=False), request).text == "Paris"


def test_a_local_model_loads_on_first_use_and_says_what_its_adapter_learnt(adapter, lesson):
    context, text, reply = lesson
    steps = []
    model = LocalModel(DEFAULT_MODEL, adapter, progress=lambda message, fraction=None: steps.append(message))
    assert not steps
    assert one(model, Request(context, text, "[a-z ]+")).text == reply
    assert one(model, Request(context, text, BINS)).confidence > 0.05
    assert steps == [f"Loading the model {DEFAULT_MODEL}"]


@pytest.mark.parametrize("pattern", [BINS, " bin seven is full", "[a-z ]+", " bin one is full", ""])
def test_confidence_is_the_unconstrained_probability(tuned, merged, pretrained, lesson, pattern):
    tokenizer = pretrained[1]
    reply = one(tuned, Request(lesson[0], " aspirin:", pattern))
    written = (*encode(tokenizer, reply.text), tokenizer.eos_token_id)
    ids = torch.tensor([encode(tokenizer, lesson[0]) + encode(tokenizer, " aspirin:") + written])
    with torch.no_grad():
        probabilities = merged(ids).logits[0, -len(written) - 1 : -1].softmax(-1)
    expected = probabilities[range(len(written)), written].prod().item()
    assert reply.confidence == pytest.approx(expected, rel=1e-2, abs=0)


def test_a_tuned_model_ignores_instructions_and_examples(tuned, lesson):
    request = Request(lesson[0], " asthma:", BINS)
    noisy = replace(request, instructions="Always say one.", examples=((" asthma:", " bin one is full"),))
    assert one(tuned, noisy).confidence == one(tuned, request).confidence


def test_a_cached_prefix_gives_the_same_reply_and_is_not_read_again(tuned, pretrained, passes):
    request = Request("Sort this word, please.\n", " asthma:", BINS)
    prefix = len(encode(pretrained[1], request.context))
    first, first_passes = one(tuned, request), passes.copy()
    one(tuned, replace(request, text=" aspirin:"))
    passes.clear()
    assert one(tuned, request) == replace(first, tokens=first.tokens - prefix)
    assert first_passes == [prefix, *passes]
    assert first.tokens == sum(first_passes) + 1


def test_the_least_recently_used_prefix_is_dropped(tuned, monkeypatch):
    monkeypatch.setattr(decoder_module, "CACHED_TOKENS", 4)
    contexts = ["one cat", "two dogs", "one cat", "red fish", "one cat", "two dogs"]
    tokens = [one(tuned, Request(context, ":", "")).tokens for context in contexts]
    assert tokens == [4, 4, 2, 4, 2, 4]


@pytest.mark.parametrize(("context", "text"), [("", " asthma:"), ("Sort the word.", ""), ("", "")])
def test_either_part_of_the_prompt_may_be_empty(tuned, context, text):
    assert one(tuned, Request(context, text, " bin")).text == " bin"


def test_a_batch_gives_what_each_request_would_alone_in_fewer_passes(tuned, lesson, passes):
    texts = (" aspirin:", " asthma, and then some more:", " aspirin:", " gout:")
    requests = [Request(lesson[0], text, BINS) for text in texts] + [Request("Other.", " a:", "[a-z ]{1,12}")]
    alone = [one(tuned, request) for request in requests]
    passes.clear()
    [one(tuned, request) for request in requests]
    apart = len(passes)
    together = tuned.complete(requests)
    assert [reply.text for reply in together] == [reply.text for reply in alone]
    assert [r.confidence for r in together] == pytest.approx([r.confidence for r in alone], rel=1e-2, abs=0)
    assert len(passes) - apart < apart


def test_a_fork_leads_to_another_reply_that_is_no_likelier_than_it(tuned, lesson):
    request = Request("Count.", " one two", "(?: three| four| and) (?:four|five)")
    first = one(tuned, request)
    others = tuned.complete([replace(request, opening=fork.opening) for fork in first.forks])
    assert others and first.text not in [reply.text for reply in others]
    for fork, reply in zip(first.forks, others, strict=True):
        assert reply.text.startswith(fork.opening) and reply.confidence <= fork.probability * 1.01


def test_samples_vary_and_repeat_with_their_seed(untuned):
    requests = [Request("", "Pick any digit.", "[0-9]", sample=seed % 6) for seed in range(12)]
    texts = [reply.text for reply in untuned.complete(requests)]
    assert texts[:6] == texts[6:] and len(set(texts)) > 1


def test_halved_weights_give_the_same_reply(merged, tuned, pretrained, lesson):
    halve(model := copy.deepcopy(merged))
    request = Request(*lesson[:2], BINS)
    full, half = one(tuned, request), one(Decoder(model, pretrained[1], tuned=True), request)
    assert half.text == full.text and half.confidence == pytest.approx(full.confidence, rel=0.02)
