# What the common modules say in a world's Chinese edition.
prose:
  help_gist: "{sentence}。"
  help_details: 输入 help 加一个动词，可以看详细说明和例子。
  help_short_forms: 简写：{forms}。
  help_example: 例如：{line}

  exits: 出口：{exits}。
  no_exits: 这里没有出路。
  others_here: 这里还有：{names}。
  remembered_here: 这里还记得：{names}。
  and_more: "{names}等（另有{count:,}）"
  no_such_exit: 从这里去不了{exit}。出口：{exits}。
  leaves: "{name}往{exit}去了。"
  enters: "{name}从{room}过来了。"
  room_is_gone: "{room}不在了。你发现自己到了{start}。"
  appears: "{name}第一次来到这里。"
  returns: "{name}回过神来。"
  departs: "{name}不再动弹，这里渐渐把这个人忘了。"
  says: "{name}说：{quoted}"
  you_say: 你说：{quoted}
  say_length: 一句话要在1到{most}个字之间，这句有{length}个字。
  not_yourself: 那是你自己，换个人吧。
  emotes: "{name}{text}"
  who: 在场（{count:,}）：{names}。
  who_nobody: 一个人也看不见。
  noted: 你记下了。
  note_length: 一条笔记要在1到{most}个字之间。
  no_notes: 你还没记过笔记。

  things_here: 你看见：{things}。
  carrying: 你带着：{things}。
  carrying_nothing: 你两手空空。
  holds: "{name}带着：{things}。"
  holds_nothing: "{name}两手空空。"
  nothing_special: "{thing}看不出有什么特别。"
  no_such_thing: 这里没有{thing}。
  not_carried: 你身上没有{thing}。
  unnamed_thing: 这样的东西
  already_carried: "{thing}已经在你手里了。"
  thing_is_fixed: "{thing}搬不动。"
  you_take: 你拿起{thing}。
  takes: "{name}拿起{thing}。"
  you_drop: 你放下{thing}。
  drops: "{name}放下{thing}。"
  you_hand: 你把{thing}交给{to}。
  hands_you: "{name}把{thing}交给你。"
  hands: "{name}把{thing}交给{to}。"
  not_beside_you: "{name}不在这里。"

  chats: "{name}在频道里说：{quoted}"
  you_chat: 你在频道里说：{quoted}
  chat_on: 你能听见聊天频道了。
  chat_off: 你不再听聊天频道。输入 chat on 可以回来。
  chat_is_off: 你关掉了聊天频道，请先输入 chat on。

  tell_opening: "{name}私下找你说话。"
  tells: "{name}对你说：{quoted}"
  you_tell: 你对{name}说：{quoted}
  you_tell_later: "{name}不在，回来时会收到：{quoted}"
  told_earlier: "{name}在{ago}前给你留了言。本行余下的都是原话：{text}"
  mailbox_full: "{name}不在，信箱也满了，这条没有送出。"
  mailbox_share: "{name}不在，已有你的{most}条留言等着，这条没有送出。"

  ignored: 你不再理会{name}，对方不会知道。
  unignored: 你又能听见{name}了。
  not_ignored: 你并没有屏蔽{name}。
  ignoring: 你屏蔽了：{names}。
  ignoring_nobody: 你没有屏蔽任何人。
  ignoring_too_many: 最多只能屏蔽{most}个人，请先解除一个。

  you_are_muted: 管理员已将你禁言，{term}。你不能说话，也不能写别人看得到的东西。
  you_are_unmuted: 管理员解除了你的禁言。
  until_unmuted: 直到另行通知
  until_time: 直到{when:%Y-%m-%d %H:%M} UTC（{wait}之后）
  muted: "{name}已被禁言，{term}。"
  unmuted: "{name}又可以说话了。"
  not_muted: "{name}没有被禁言。"
  bad_mute_hours: 禁言的时长要大于0小时，最多{most:,}小时。
