import pytest


def test_a_list_takes_same_named_entries_together(ask):
    answer = ask("What treats epilepsy?", "list drug: drug treats X")
    assert (answer.status, answer.kind) == ("answered", "list")
    assert answer.value == ("lamotrigine", "phenytoin", "valproate")
    assert answer.text == (
        "The graph records 3 drugs that treat Epilepsy: lamotrigine [c1], phenytoin [c2], valproate [c3]."
    ).replace("Epilepsy", answer.names[0].entities[0].name)
    assert {entity.id for entity in answer.names[0].entities} == {"epilepsy", "epilepsy twin"}


def test_but_not_rests_on_absence_and_warns_where_the_graph_is_silent(ask):
    answer = ask(
        "What treats epilepsy but does not cause nausea?", "list drug: drug treats X and not drug causes Y"
    )
    assert (answer.value, answer.by_absence) == (("lamotrigine", "phenytoin"), True)
    (warning,) = (caveat for caveat in answer.caveats if "at all" in caveat)
    assert "lamotrigine" in warning and "phenytoin" not in warning


def test_absence_alone_lists_nothing_unless_the_world_is_closed(ask):
    question, line = "Which drugs do not bind SCN1A?", "list drug: not drug binds X"
    assert ask(question, line).status == "not_recorded"
    closed = ask(question, line, closed_world=True)
    assert (
        closed.value == ("insulin", "lamotrigine", "levodopa", "metformin", "warfarin") and closed.by_absence
    )


def test_a_recorded_negative_is_not_listed(ask):
    assert ask("What does parkinsonism present?", "list symptom: X presents symptom").value == ("tremor",)


def test_except_leaves_a_name_out(ask):
    answer = ask("What binds SCN1A, except valproate?", "list drug: drug binds X; except Y")
    assert (answer.status, answer.value) == ("answered", ("phenytoin",))


def test_a_union_labels_each_item(ask):
    answer = ask("drugs for parkinsonism", "list drug: drug treats or palliates X")
    assert "levodopa (palliates) [c1]" in answer.text


def test_a_neighbouring_relation_is_shown_apart(ask):
    answer = ask("What treats parkinsonism?", "list drug: drug treats X")
    assert (answer.status, answer.value, answer.claims) == ("not_recorded", None, ())
    assert [(c.head.name, c.relation.name) for c in answer.related] == [("levodopa", "palliates")]


def test_a_count_counts_what_is_recorded(ask):
    assert ask("How many drugs treat epilepsy?", "count drug: drug treats X").value == 3
    none = ("How many drugs bind BRAF?", "count drug: drug binds X")
    assert (ask(*none).status, ask(*none, closed_world=True).value) == ("not_recorded", 0)


@pytest.mark.parametrize(
    ("question", "line", "reason"),
    [
        ("What does warfarin cost?", "none", "not a question"),
        (
            "What does zorblaxin treat?",
            'list disease: "zorblaxin" treats disease',
            "does not know 'zorblaxin'",
        ),
        ("What treats epilepsy?", "list gene: drug treats X", "not understood"),
    ],
)
def test_what_cannot_be_answered_is_an_abstention_with_the_reason(ask, question, line, reason):
    answer = ask(question, line)
    assert (answer.status, answer.value) == ("abstained", None)
    assert reason in answer.text


def test_a_description_gathers_each_relation(ask):
    answer = ask("Tell me about valproate", "describe: X")
    assert (answer.status, answer.kind, answer.value) == ("answered", "text", answer.text)
    assert {(c.relation.name, c.tail.name) for c in answer.claims} == {
        ("treats", "epilepsy"),
        ("binds", "SCN1A"),
        ("causes", "nausea"),
    }


def test_a_term_is_not_absent_where_a_descendant_is_recorded(ask):
    answer = ask("What does epilepsy not present?", "list symptom: not X presents symptom", closed_world=True)
    assert answer.value == ("tremor",)
