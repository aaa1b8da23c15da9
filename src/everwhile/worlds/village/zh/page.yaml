page:
  tagline: 雾前的最后一个村子。
  suggestions: [看, 读, 干活, 吃, 状态, 去 村坪, 去 公仓, 去 树林]
  you:
    meters:
      - {label: 饱足, field: needs.fullness, max: 100}
      - {label: 精力, field: needs.energy, max: 100}
      - {label: 体力, field: needs.health, max: 100}
    badges: &badges
      - {label: 村长, when: {field: support.chief, op: "==", value: true}}
      - {label: 在思索, when: {field: doing.thinking, op: ">", value: 0}}
      - {label: 在赶路, when: {field: doing.activity, op: "==", value: walking}}
      - {label: 在干活, when: {field: doing.activity, op: "==", value: working}}
      - {label: 在搏斗, when: {field: doing.activity, op: "==", value: fighting}}
      - {label: 睡着了, when: {field: doing.activity, op: "==", value: asleep}}
    actions:
      - {label: 干活, command: work, when: &idle {field: doing.activity, op: "==", value: idle}}
      - {label: 吃, command: eat}
      - {label: 睡, command: sleep, when: *idle}
  kinds:
    citizen:
      badges: *badges
      actions:
        - {label: 说话, command: "say {name}，", unfinished: true}
        - {label: 耳语, command: "whisper {name}", unfinished: true}
        - {label: 送东西, command: "give {name}", unfinished: true}
        - {label: 交换, command: "offer {name}", unfinished: true}
        - {label: 成交, command: "accept {name}"}
        - {label: 推举, command: "pledge {name}"}
    monster:
      meters: [{label: 体力, field: monster.health, max: monster.full_health}]
      actions: [{label: 打, command: fight}]
    board:
      actions:
        - {label: 读, command: read}
        - {label: 贴告示, command: post, unfinished: true}
    shelves:
      actions:
        - {label: 查账, command: read}
        - {label: 取, command: withdraw, unfinished: true}
    pile:
      names: ["{pile.name}×{pile.count}"]
      actions: [{label: 存, command: "deposit {pile.name}", when: {field: pile.stocked, op: "==", value: true}}]
  holdings:
    - {title: 行囊, root: self, empty: 行囊是空的。}
