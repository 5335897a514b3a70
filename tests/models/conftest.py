"""One copy of the default model for all these tests, and an adapter really trained on it."""

import copy

import pytest

from kgarev.models.pretrained import DEFAULT_MODEL, load_pretrained


@pytest.fixture(scope="package")
def pretrained():
    """Shared: a test that changes the model works on a copy."""
    model, tokenizer = load_pretrained(DEFAULT_MODEL, "cpu")
    return model.float(), tokenizer


@pytest.fixture(scope="package")
def lesson():
    """A context, a text, and a reply that the base model would never give by itself."""
    return "Sort the word.\n", " aspirin:", " bin seven is full"


@pytest.fixture(scope="package")
def adapter(pretrained, lesson, tmp_path_factory):
    import peft
    import torch

    from kgarev.models.adapter import save_adapter
    from kgarev.models.prompt import encode

    base, tokenizer = pretrained
    torch.manual_seed(0)
    config = peft.LoraConfig(
        r=4, lora_alpha=32, target_modules=["down_proj"], layers_to_transform=[27, 28, 29]
    )
    model = peft.get_peft_model(copy.deepcopy(base), config)
    optimizer = torch.optim.Adam([weight for weight in model.parameters() if weight.requires_grad], lr=3e-3)
    ids = torch.tensor(
        [[*(token for part in lesson for token in encode(tokenizer, part)), tokenizer.eos_token_id]]
    )
    for _ in range(10):
        logits = model(input_ids=ids[:, :-1], logits_to_keep=5).logits
        torch.nn.functional.cross_entropy(logits.transpose(1, 2), ids[:, -5:]).backward()
        optimizer.step()
        optimizer.zero_grad()
    folder = tmp_path_factory.mktemp("adapter")
    save_adapter(model, folder)
    return folder
