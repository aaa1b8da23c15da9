import datetime
import subprocess
import sys

import pytest

from everwhile.memory import Memories, Memory
from everwhile.memory.dates import Period, periods_in
from tests.test_docs import block

DAY = 86_400_000


def holding(*memories):
    held = Memories()
    for number, memory in enumerate(memories):
        held.add(Memory(number, 0, memory) if isinstance(memory, str) else memory)
    return held


def ids(memories, query="", *, now=0, budget=1000, **more):
    return [it.id for it in memories.recall(query, now=now, budget=budget, **more)]


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("who runs a mill?", "Ada was running the mills."),
        ("did a thief steal it?", "Thieves stole the seed corn."),
        ("bo", "That is Bo’s lantern."),
        ("钥匙在哪里", "小林把钥匙藏在花盆下面。"),
        ("猫", "邻居家的猫生病了。"),
        ("Ｐｙｔｈｏｎ", "我在学Python和画画"),
        ("Ada喜欢画画吗", "我在学Python和画画"),
        ("上海", "她下周去上海。"),
    ],
)
def test_a_word_finds_its_memory_in_english_and_chinese(query, wanted):
    memories = holding(wanted, "The well is dry.", "他在海上。", "今天的天气是晴的。")
    assert ids(memories, query)[0] == 0


@pytest.mark.parametrize("query", ["", "   ", "zeppelin", "the of and", "的了"])
def test_with_nothing_to_match_the_recent_and_important_come_first(query):
    memories = holding(
        Memory(1, 0, "The barn burned.", importance=1),
        Memory(2, 0, "It rained."),
        Memory(3, 30 * DAY, "Bread was baked."),
    )
    assert ids(memories, query, now=31 * DAY) == [1, 3, 2]


def test_a_clear_match_outranks_all_that_is_recent_and_important():
    memories = holding(
        Memory(1, 0, "The key is under the pot.", importance=0),
        Memory(2, 999 * DAY, "The barn burned.", importance=1, people=("Ada",)),
    )
    assert ids(memories, "key", now=999 * DAY, people=["Ada"]) == [1, 2]


def test_a_person_present_or_named_brings_back_their_memories():
    memories = holding(
        Memory(1, 0, "She owes me a favour.", people=("Ada",)),
        Memory(2, 0, "他欠我一个人情。", people=("小林",)),
        Memory(3, 0, "He owes me a hat.", people=("Bo",)),
    )
    assert ids(memories, people=["ADA"])[0] == ids(memories, "Ada comes in")[0] == 1
    assert ids(memories, "小林来了")[0] == 2


def test_an_answer_is_found_by_its_question_across_another_conversation():
    memories = holding(
        Memory(1, 1, "Ada: Where is the key?", episode="porch"),
        Memory(2, 2, "Cy: Fine weather.", episode="street"),
        Memory(3, 3, "Bo: Under the pot.", episode="porch"),
        Memory(4, 4, "Di: Too hot.", episode="street"),
    )
    assert ids(memories, "key", now=4)[:2] == [1, 3]


def test_a_memory_in_no_episode_is_not_held_back_for_it():
    memories = holding(
        Memory(1, 0, "The brass key is lost."),
        Memory(2, 0, "A brass bell rang loud.", episode=1),
        Memory(3, 0, "Supper was late.", episode=1),
    )
    assert ids(memories, "brass key")[0] == 1


@pytest.mark.parametrize(
    ("text", "periods"),
    [
        ("on 8th December, 2023", [(2023, 12, 8)]),
        ("December 1,2023 or Jan. 5", [(2023, 12, 1), (None, 1, 5)]),
        ("the 3rd of May", [(None, 5, 3)]),
        ("in May 2023", [(2023, 5, None)]),
        ("in mid-June", [(None, 6, None)]),
        ("during 2021", [(2021, None, None)]),
        ("在2024-02-29那天", [(2024, 2, 29)]),
        ("2023年5月3日", [(2023, 5, 3)]),
        ("二〇二三年十二月二十一号", [(2023, 12, 21)]),
        ("十月去了哪里", [(None, 10, None)]),
        ("May I march in April's boots for 2000 coins? 三个月", []),
    ],
)
def test_dates_are_read_as_people_write_them(text, periods):
    assert list(periods_in(text)) == [Period(*it) for it in periods]


def test_a_named_date_favours_that_day_and_then_the_days_after():
    days = {1: (2023, 5, 2), 2: (2023, 5, 3), 3: (2023, 5, 6), 4: (2024, 1, 2)}
    memories = holding(
        *(Memory(n, n, f"Supper {n * 100}", date=datetime.date(*day)) for n, day in days.items()),
        Memory(5, 5, "Supper 500"),
    )
    assert ids(memories, "supper on May 3")[:2] == ids(memories, "2023年5月3日")[:2] == [2, 3]
    assert ids(memories, "in December")[0] == 4
    assert ids(memories, "31 February, 13月, 0000-01-01, 十十十月")[0] in (4, 5)


def test_a_flood_of_repeats_leaves_room_for_other_things():
    chore = "I drew water from the deep old well behind the stone chapel and carried two pails home"
    chores = [chore + ending for ending in ("", " again", " today") * 100]
    memories = holding("The water tasted of iron.", *chores)
    recalled = ids(memories, "I drew water from the well")
    assert len(recalled) == 2
    assert recalled[1] == 0


LONG = "promised to bring the old brass lamp to the harvest fair on Friday evening"


@pytest.mark.parametrize(
    ("one", "other", "query"),
    [
        ("Ada owes Bo five coins.", "Bo owes Ada five coins.", ""),
        ("I gave her the key.", "She gave me the key.", ""),
        ("The key is under the red pot.", "The key is under the blue pot.", "key"),
        (f"Ada {LONG}", f"Ada never {LONG}", "lamp"),
        (f"Ada {LONG}", f"Bo {LONG}", "Ada and Bo"),
        ("小林答应周五晚上把那盏旧铜灯带到集市", "小林没答应周五晚上把那盏旧铜灯带到集市", "灯"),
    ],
)
def test_facts_that_only_look_alike_are_both_recalled(one, other, query):
    assert sorted(ids(holding(one, other), query)) == [0, 1]


def test_a_promise_from_day_two_is_found_among_a_thousand_days_of_others():
    things = ["rope", "bread", "ink", "salt", "wool", "nails", "honey"]
    memories = holding(Memory(0, 2 * DAY, "Mara promised to return my compass.", episode=2))
    for day in range(3, 1000):
        for number, name in enumerate(["Mara", "Tom", "Ines"]):
            text = f"{name} promised to return my {things[(day + number) % 7]}."
            memories.add(Memory(day * 3 + number, day * DAY, text, people=(name,), episode=day))
    assert 0 in ids(memories, "Ask Mara about the compass", now=1000 * DAY, budget=30)


def test_what_is_too_long_is_passed_over_for_what_fits():
    memories = holding(*(f"key {n} " * 50 for n in range(100)), "A hat.")
    assert ids(memories, "key", budget=5) == [100]


def test_adding_an_id_again_replaces_it_and_forgetting_removes_it():
    memories = holding("The key is lost.", "It rained.")
    assert ids(memories, "key")[0] == 0
    memories.add(Memory(0, 0, "The hat is lost."))
    assert (len(memories), ids(memories, "key")[0], ids(memories, "hat")[0]) == (2, 1, 0)
    for memory_id in (0, 1, 99):
        memories.forget(memory_id)
    assert (len(memories), ids(memories, "hat")) == (0, [])


@pytest.mark.parametrize("importance", [-0.1, 5, float("nan")])
def test_an_importance_out_of_range_is_refused(importance):
    with pytest.raises(ValueError, match="from 0 to 1"):
        Memory(1, 0, "It rained.", importance)


def test_importing_and_adding_load_no_heavy_library():
    program = (
        "import sys; from everwhile.memory import *; Memories().add(Memory(1, 0, 'rain'));"
        "print({'numpy', 'tokenizers', 'huggingface_hub'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_the_example_in_the_docs_finds_what_it_says():
    names = {}
    exec(block("docs/memory.md", "python"), names)
    assert names["best"].id == 1
