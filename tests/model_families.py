"""Tiny models of the common families, with random weights, and tokenizers that cut words as theirs do."""

import torch
import transformers
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors, trainers
from transformers.models.qwen2.tokenization_qwen2 import PRETOKENIZE_REGEX

WINDOW = 6
"""Shorter than any prompt, so that a sliding window matters."""
_WORDS = "Answer: True or False drug gene organ binds resembles upsets It it Count one two"
_SPECIAL = ["<unk>", "<s>", "</s>"]
_SIZES = {
    "hidden_size": 64,
    "intermediate_size": 64,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "num_key_value_heads": 1,
    "head_dim": 32,
    "initializer_range": 0.1,
}
_ALTERNATING = {"sliding_window": WINDOW, "layer_types": ["sliding_attention", "full_attention"]}
# By family: the model's type, how its tokenizer cuts, and what is special in its configuration.
FAMILIES = {
    "llama-2": ("llama", "prepends a space", {}),
    "llama-3": ("llama", "bytes", {}),
    "mistral": ("mistral", "prepends a missing space", {"sliding_window": WINDOW}),
    "phi-2": ("phi", "bytes", {}),
    "phi-3": ("phi3", "prepends a space", {"sliding_window": WINDOW}),
    "gemma-2": ("gemma2", "marks spaces", _ALTERNATING | {"final_logit_softcapping": None}),
    "gemma-3": ("gemma3_text", "marks spaces", _ALTERNATING),
    "gemma-3-vision": ("gemma3", "marks spaces", _ALTERNATING),
    "qwen-2": ("qwen2", "bytes", {}),
    "qwen-3": ("qwen3", "bytes", {}),
}


def save_family(name, folder):
    """In bfloat16, as the real ones are published."""
    kind, cutting, special = FAMILIES[name]
    tokenizer = _tokenizer(cutting)
    fields = _SIZES | special | {"vocab_size": len(tokenizer)}
    fields |= {"pad_token_id": 0, "bos_token_id": 1, "eos_token_id": 2}
    if kind == "gemma3":
        seeing = {
            "hidden_size": 16,
            "intermediate_size": 16,
            "num_hidden_layers": 2,
            "num_attention_heads": 2,
        }
        vision = seeing | {"image_size": 8, "patch_size": 4}
        fields = {"text_config": fields, "vision_config": vision, "mm_tokens_per_image": 4}
    torch.manual_seed(0)
    model = transformers.AutoModelForCausalLM.from_config(transformers.AutoConfig.for_model(kind, **fields))
    model.bfloat16().save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def _tokenizer(cutting):
    """Byte-level pairs, or SentencePiece in one of its three ways with the space at the start of a text."""
    as_bytes = cutting == "bytes"
    tokenizer = Tokenizer(models.BPE())
    if as_bytes:
        words = pre_tokenizers.Split(Regex(PRETOKENIZE_REGEX), "isolated")
        letters = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence([words, letters])
    else:
        tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    alphabet = pre_tokenizers.ByteLevel.alphabet() if as_bytes else [chr(code) for code in range(33, 127)]
    trainer = trainers.BpeTrainer(special_tokens=_SPECIAL, initial_alphabet=alphabet, show_progress=False)
    tokenizer.train_from_iterator([_WORDS], trainer)
    if cutting == "prepends a missing space":
        tokenizer.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="first", split=False)
    elif not as_bytes:
        start = [normalizers.Prepend("▁")] if cutting == "prepends a space" else []
        tokenizer.pre_tokenizer = None
        tokenizer.normalizer = normalizers.Sequence([*start, normalizers.Replace(" ", "▁")])
    if not as_bytes:
        tokenizer.post_processor = processors.TemplateProcessing("<s> $A", special_tokens=[("<s>", 1)])
    unk, bos, eos = _SPECIAL
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, unk_token=unk, bos_token=bos, eos_token=eos
    )
