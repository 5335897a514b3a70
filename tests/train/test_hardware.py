"""The choice of a device and a precision, on machines whose GPUs are described to torch's own queries."""

import pytest
import torch

from kgarev.errors import InputError, KgarevError, ModelError
from kgarev.models.pretrained import choose_device, choose_dtype
from kgarev.train import processes
from kgarev.train.hardware import choose_precision, training_device

CARDS = {"GTX 1080": (6, 1), "T4": (7, 5), "RTX 4090": (8, 9), "Future": (15, 0)}


@pytest.fixture
def machine(monkeypatch):
    def install(*cards, builds=("sm_75", "sm_80", "sm_86", "sm_90a", "sm_120"), mps=False):
        def card(gpu):
            return cards[gpu.index or 0]

        monkeypatch.setattr(torch.cuda, "is_available", lambda: bool(cards))
        monkeypatch.setattr(torch.cuda, "device_count", lambda: len(cards))
        monkeypatch.setattr(torch.cuda, "get_arch_list", lambda: list(builds))
        monkeypatch.setattr(torch.cuda, "get_device_name", card)
        monkeypatch.setattr(torch.cuda, "get_device_capability", lambda gpu: CARDS[card(gpu)])
        monkeypatch.setattr(torch.backends.mps, "is_available", lambda: mps)
        monkeypatch.setattr(
            "kgarev.models.gpus.computes", lambda name: name == "cpu" or (mps and name == "mps")
        )
        monkeypatch.setattr("kgarev.models.gpus._SAID", set())

    return install


def test_auto_skips_a_gpu_that_is_too_old_and_says_so_once(machine):
    machine("GTX 1080", "RTX 4090")
    said = []
    assert choose_device() == choose_device("auto", said.append) == torch.device("cuda", 1)
    choose_device("auto", said.append)
    (line,) = said
    assert line.startswith("Skipping a GPU: GTX 1080 (compute capability 6.1) is too old for torch")


@pytest.mark.parametrize(
    ("card", "builds", "kind"),
    [
        ("GTX 1080", ["sm_75", "compute_75"], "cpu"),
        ("GTX 1080", ["sm_60", "sm_75"], "cuda"),
        ("Future", ["sm_120"], "cpu"),
        ("Future", ["sm_120", "compute_120"], "cuda"),
        ("T4", ["gfx90a"], "cuda"),
    ],
)
def test_auto_takes_a_gpu_only_if_torch_has_kernels_for_it(machine, card, builds, kind):
    machine(card, builds=builds)
    assert choose_device().type == kind


def test_auto_takes_apples_gpu_if_it_works(machine, monkeypatch):
    machine(mps=True)
    monkeypatch.setattr(torch.backends.mps, "is_macos_or_newer", lambda *_: True)
    assert (choose_device(), choose_dtype(choose_device())) == (torch.device("mps"), torch.bfloat16)
    monkeypatch.setattr("kgarev.models.gpus.computes", lambda _: False)
    assert choose_device() == torch.device("cpu")


def test_an_old_gpu_that_is_named_or_required_is_refused_with_the_reason(machine):
    machine("GTX 1080")
    with pytest.raises(ModelError, match=r"GTX 1080 .* too old .* install a build"):
        choose_device("cuda")
    with pytest.raises(InputError, match=r"needs a GPU, and GTX 1080 .* too old"):
        training_device("auto", requires_gpu=True)


def test_a_required_gpu_that_the_settings_hide_is_refused(machine):
    machine("T4")
    with pytest.raises(InputError, match="the device is set to cpu"):
        training_device("cpu", requires_gpu=True)


def test_weights_in_float16_are_tuned_in_float16_even_where_there_is_bfloat16(machine):
    machine("RTX 4090")
    gpu = torch.device("cuda")
    assert (choose_precision("auto", gpu), choose_precision("auto", gpu, torch.float16)) == ("bf16", "fp16")
    with pytest.raises(InputError, match="held in fp16"):
        choose_precision("fp32", gpu, torch.float16)


@pytest.mark.parametrize(
    ("cards", "device", "message"),
    [
        (["T4"], "cuda", "--num_processes 1"),
        (["T4", "GTX 1080"], "cuda", "GTX 1080 .* too old.*--gpu_ids"),
        (["T4", "RTX 4090"], "cuda", "Only some of the GPUs have bfloat16"),
        ([], "mps", "without `accelerate launch`"),
    ],
)
def test_a_launch_is_refused_if_any_of_its_gpus_will_not_do(machine, monkeypatch, cards, device, message):
    machine(*cards)
    for name in ("WORLD_SIZE", "LOCAL_WORLD_SIZE"):
        monkeypatch.setenv(name, "2")
    with pytest.raises(InputError, match=message), processes.joined(torch.device(device)):
        pytest.fail("The processes were joined")


def test_an_error_of_nccl_is_shown_with_what_to_try():
    with (
        pytest.raises(KgarevError, match=r"\(NCCL error. Last error: no peer access\); set NCCL_DEBUG"),
        processes._explaining_the_backend(),
    ):
        raise torch.distributed.DistBackendError("NCCL error.\nLast error:\nno peer access")


def test_the_main_process_says_what_another_one_refuses(monkeypatch):
    def gather(refusals, own, group):
        refusals[:] = [own, KgarevError("Training needs at least 9 GB.")]

    monkeypatch.setattr(torch.distributed, "all_gather_object", gather)
    with (
        pytest.raises(KgarevError, match="In process 1: Training needs"),
        processes.Processes(0, 2).checking(),
    ):
        pass


@pytest.mark.parametrize(
    ("launched_with", "rank", "device", "threads"),
    [("1", 0, "cuda", [16]), ("1", 1, "cuda", [4]), ("1", 0, "cpu", [4]), ("3", 0, "cuda", [])],
)
def test_launched_processes_share_out_the_cores(monkeypatch, launched_with, rank, device, threads):
    of_torch, of_numpy = [], []
    monkeypatch.setenv("OMP_NUM_THREADS", launched_with)
    monkeypatch.setattr("psutil.cpu_count", lambda logical: 16)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(32), raising=False)
    monkeypatch.setattr(torch, "set_num_threads", of_torch.append)
    monkeypatch.setattr(processes, "threadpool_limits", of_numpy.append)
    processes._take_threads(processes.Processes(rank, 4), torch.device(device))
    assert of_torch == of_numpy == threads
