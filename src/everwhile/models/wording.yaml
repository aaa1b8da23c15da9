# What this layer itself says to a model.
call_the_tool: Give your answer by calling the tool "{name}", once.
write_json: "Give your answer as one JSON object with this JSON schema, and nothing else: {schema}"
try_again: That answer could not be used. {why} Answer again.
be_brief: It was cut off, so keep it shorter.
check_system: You are being tested for a connection.
check_question: Answer with a JSON object whose "ready" is "yes".
