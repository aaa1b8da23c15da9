abilities:
  farming: {name: 农事}
  fishing: {name: 捕鱼}
  labour: {name: 力气}
  craft: {name: 手艺}
  magic: {name: 法术}
  fighting: {name: 武艺}

goods:
  coin: {name: 铜钱}
  grain: {name: 麦子}
  fruit: {name: 果子}
  fish: {name: 鱼}
  bread: {name: 麦饼}
  stew: {name: 鱼羹}
  sage: {name: 艾草}
  wood: {name: 木柴}
  stone: {name: 石料}
  ore: {name: 铁矿}
  glass: {name: 琉璃}
  salve: {name: 药膏}
  spear: {name: 长矛}
  toolkit: {name: 工具}
  lantern: {name: 灯笼}
  charm: {name: 护符}

spells:
  glow:
    name: 萤火
    does: 让你在两小时内夜里也看得和白天一样远
    cast: 一点小小的光从你掌心爬出来，落在你肩头。
  mend:
    name: 愈合
    does: 能治好你和身边人的伤
    cast: 你哼起那支缝补的调子，破了的地方想起了自己完好时的样子。
  bloom:
    name: 丰饶
    does: 让干活的地方在两小时内对人人都多些出产
    cast: 你好言好语地求了求这块地方。这里的一切都朝最近的那双手凑了过去。
  ward:
    name: 结界
    does: 让寨门或界碑的怪物在两小时内力道减半
    cast: 你在尘土里划了一道线，线上方的空气变稠了。
  scry:
    name: 窥隙
    does: 让你看见一件还没遇上的怪事
    cast: 你闭上眼，有那么一瞬，你身在村里的另一个地方。

projects:
  palisade:
    name: 木栅
    promise: 怪物伤人更轻
    raised: 木栅立起来了。人人都去靠了一靠。
  granary:
    name: 粮囤
    promise: 公仓的损失减半
    raised: 粮囤建好了，底下是谁也爬不上去的石柱。
  waterwheel:
    name: 水车
    promise: 干什么活都更快
    raised: 水车转起来了。苍鹭对此很有意见。
  beacon:
    name: 烽火台
    promise: 往后的灾厄耗费更少
    raised: 烽火台点亮了，静雾足足退了一步。

errands:
  firewood: {notice: 征木柴。到树林干活，再把木柴存进公仓。（素娘）}
  smudge: {notice: 界碑那儿有个墨团在晃悠。去打了它，生手也行。（老岳）}
  supper: {notice: 劳驾从池塘送些鱼到公仓。要真鱼，不要故事。（梅婶）}
  footings: {notice: 石料。采石场到公仓。当心腰。（石兰）}
  simples: {notice: 趁你们还没咳起来，把祠堂的艾草送些到公仓。（桑婆）}
  loaves: {notice: 实在对不住，公仓的麦饼又不够了。用麦子就能做。（冬生）}
  harvest: {notice: 麦子不会自己躺下。从麦田割了送到公仓。（秋禾）}
  gaunt: {notice: 有条枯犬夜夜来拱寨门。来个人揍它！（铁山）}
  specimens: {notice: 怪物留下的琉璃中似有蝇头小字，烦请存入公仓，以供考证。（柯先生）}
