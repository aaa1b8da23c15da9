import json

import pytest

from benchmarks import recall

SAMPLE = {
    "conversation": {
        "session_1_date_time": "1:56 pm on 8 May, 2023",
        "session_1": [{"speaker": "Ada", "text": "Look!", "blip_caption": "a red kite"}],
        "session_2_date_time": "9:00 am on 1 June, 2023",
        "session_2": [{"speaker": "Bo", "text": "I bought a boat."}],
        "session_3_date_time": "9:00 am on 2 June, 2023",
        "session_3": [{"speaker": "Cy", "text": "Good morning."}],
        "session_4_date_time": "9:00 am on 3 June, 2023",
    },
    "qa": [
        {"question": "What colour is the kite?", "evidence": ["D1:1"]},
        {"question": "Who has a boat?", "evidence": ["D1:1; D9:4"]},
        {"question": "Is this cited?", "evidence": []},
    ],
}
FIGURES = {"hit_at_1": 0.5, "recall_at_5": 0.75}


@pytest.mark.parametrize("content", [SAMPLE, [SAMPLE, SAMPLE]])
def test_with_no_model_the_benchmark_says_so_and_scores_keywords(content, tmp_path, capsys):
    file = tmp_path / "locomo.json"
    file.write_text(json.dumps(content))
    recall.main([str(file), "--embedder", str(tmp_path)])
    result = json.loads(capsys.readouterr().out)
    assert result["keywords"] == result["bm25"] == FIGURES == {it: result[it] for it in FIGURES}
    assert result["embedder"] is None
    assert "keywords alone" in result["note"]
