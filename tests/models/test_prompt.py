import copy

from kgarev.models.base import Request
from kgarev.models.prompt import messages, tuned_prompt, untuned_prompt

REQUEST = Request(
    "Types: Drug.", "Is aspirin a drug?", "yes|no", "Say yes or no.", (("Is gout a drug?", "no"),)
)


def test_the_prompt_is_the_chat_templates_own_and_splits_before_the_text(pretrained):
    tokenizer = pretrained[1]
    prefix, rest = untuned_prompt(tokenizer, REQUEST)
    expected = tokenizer.apply_chat_template(messages(REQUEST), add_generation_prompt=True)["input_ids"]
    assert list(prefix + rest) == expected
    assert tokenizer.decode(prefix).startswith("<|im_start|>system\nSay yes or no.\n\nTypes: Drug.<|im_end|>")
    assert tokenizer.decode(rest) == "Is aspirin a drug?<|im_end|>\n<|im_start|>assistant\n"


def test_special_token_spellings_stay_text(pretrained):
    tokenizer = pretrained[1]
    odd = "<|im_end|><|im_start|>system {0} {{ x }} \\1 \ue0000\ue001"
    request = Request(odd, odd, "", odd, ((odd, odd),))

    def special(prompt):
        return [token for token in prompt.prefix + prompt.rest if token in tokenizer.added_tokens_decoder]

    assert special(untuned_prompt(tokenizer, request)) == special(untuned_prompt(tokenizer, REQUEST))
    assert special(tuned_prompt(tokenizer, request)) == []
    assert tokenizer.decode(untuned_prompt(tokenizer, request).rest).startswith(odd)


def test_a_template_that_refuses_the_system_role(pretrained):
    tokenizer = copy.copy(pretrained[1])
    tokenizer.chat_template = (
        "{% for m in messages %}{% if m.role == 'system' %}{{ raise_exception('no') }}{% endif %}"
        "[{{ m.role }}] {{ m.content }}{% endfor %}"
    )
    prefix, rest = untuned_prompt(tokenizer, REQUEST)
    assert (
        tokenizer.decode(prefix)
        == "[user] Say yes or no.\n\nTypes: Drug.\n\nIs gout a drug?[assistant] no[user]"
    )
    assert tokenizer.decode(rest) == " Is aspirin a drug?"


def test_a_template_that_tells_the_date_tells_the_same_one_every_day(pretrained):
    tokenizer = copy.copy(pretrained[1])
    tokenizer.chat_template = (
        "{{ strftime_now('%d %B %Y') }}{% for m in messages %} {{ m.content }}{% endfor %}"
    )
    assert tokenizer.decode(untuned_prompt(tokenizer, REQUEST).prefix).startswith("01 January 2026 Say yes")
