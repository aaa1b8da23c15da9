rooms:
  green:
    name: 村坪
    word: 村坪
    description: 几只鹅，一口井，老槐树下立着告示板。村里的路都从这儿起头。
  inn:
    name: 客栈
    word: 客栈
    description: 房梁低低的，锅里永远有汤。火塘边有把椅子，从来没人坐。
    work: {begins: 你系上围裙，动手刷锅。}
    wonder: 客栈的每只碗都在同一个地方缺了同样的一个口。三十只，你一只一只看过了。
  store:
    name: 公仓
    word: 公仓
    description: 麻袋、木桶，还有一本摊开的账簿。这里的东西是大家的。
    wonder: 公仓账簿的第一页上就有你的名字，墨色早已褪了。
  chapel:
    name: 祠堂
    word: 祠堂
    description: 三盏长明灯悬在村志上方，窗下的木槽里种着艾草。
    inscription: 村志开篇有一行字，认不出是谁的笔迹：一灯尚明，且住不亡。
    work: {begins: 你侍弄着艾草，低声念那几句催它生长的老话。}
    wonder: 你往长明灯里看了一眼。里面没有油，也没有灯芯。
  forge:
    name: 铁匠铺
    word: 铁匠铺
    description: 热气、煤灰、打了一半的门轴。一只猫睡在铁砧暖和的那头。
    work: {begins: 你接过风箱，跟上锤子的节拍。}
    wonder: 铁匠铺的猫从左到右走过门口。接着它又从左到右走了一遍，中间并没有回去。
  cottages:
    name: 村舍
    word: 村舍
    description: 一长溜茅檐下，家家的灶挨着灶。墙挡得住雨，挡不住闲话。
    inscription: 门框上刻着孩子们历年的身高，每道旁边都有名字。豆子只有一道。
    wonder: 村舍最里头那扇门，推开是一堵墙，墙上工工整整地画着一间屋子。
  fields:
    name: 麦田
    word: 麦田
    description: 麦子一直铺到水沟边，田头有六棵歪脖子果树。稻草人面朝北方。
    work: {begins: 你抄起镰刀，顺着田垄割过去。}
    wonder: 风吹起一道麦浪。你数到九，一模一样的那道麦浪又来了。
  mill:
    name: 磨坊
    word: 磨坊
    description: 面粉浮在光里。石磨嘟嘟囔囔地转，烤炉总是温的。
    work: {begins: 你扛起一袋麦子，往磨眼里添。}
    wonder: 你一走出磨坊，石磨就没了声音。你刚要回头看，它又响了起来。
  pond:
    name: 池塘
    word: 池塘
    description: 芦苇，歪斜的栈桥，一只很有耐心的苍鹭。帆布底下盖着个像船的东西。
    work: {begins: 你挂上鱼饵，在栈桥上坐定。}
    wonder: 你低头看池水。你的倒影晚到了一会儿，像是有些过意不去。
  woods:
    name: 树林
    word: 树林
    description: 白桦夹着老橡树，满林子鸦叫。一间草皮顶的小屋冒着炊烟。
    work: {begins: 你挑了棵长歪的白桦，抡起斧头。}
    wonder: 你去数一棵伐倒的大橡树的年轮。只有一圈。
  quarry:
    name: 采石场
    word: 采石场
    description: 山坡像被咬去白生生的一口，露着锈色的矿脉。最深的坑上盖着木板。
    work: {begins: 你楔好石楔，举起大锤。}
    wonder: 你的镐头在采石场底下敲到了什么，平得出奇，上面还画着淡淡的方格。
  gate:
    name: 寨门
    word: 寨门
    description: 两扇橡木门，一只火盆，一张守夜人的矮凳。再往北，鸟就不叫了。
    work: {begins: 你站上岗，顺便练几下拳脚暖暖身子。}
    wonder: 寨门的门闩被许多只手磨得溜光，而它装在门的外面。
  edge:
    name: 界碑
    word: 界碑
    description: 路到一块石碑前就断了。碑后是静雾，又白又直，像一堵墙。
    inscription: 碑上刻着：且住村到此为止。下面另有两个小字，刻痕还新：暂时。
    wonder: 静雾里传来又轻又快的敲击声，像是手指在敲什么。你一停，它也停了。
