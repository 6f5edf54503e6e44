import { type MarkColor, type Winner, WINNERS } from '#baccarat';
import * as kinds from '../platform/http/kinds.js';
import { Shown } from '../platform/http/shown.js';

const color = kinds.oneOf(['red', 'blue']);

class Cell {
  @Shown(kinds.count) column!: number;
  @Shown(kinds.count, { description: '0 to 5, from the top.' }) row!: number;
}

class Bead extends Cell {
  @Shown(kinds.oneOf(WINNERS)) winner!: Winner;
}

class BigRoadCell extends Bead {
  @Shown(kinds.count) ties!: number;
}

class Mark extends Cell {
  @Shown(color) color!: MarkColor;
}

class NextMarks {
  @Shown(color, { nullable: true }) bigEyeBoy!: MarkColor | null;
  @Shown(color, { nullable: true }) smallRoad!: MarkColor | null;
  @Shown(color, { nullable: true }) cockroachPig!: MarkColor | null;
}

class NextMarksBySide {
  @Shown(NextMarks) player!: NextMarks;
  @Shown(NextMarks) banker!: NextMarks;
}

class WinCounts {
  @Shown(kinds.count) player!: number;
  @Shown(kinds.count) banker!: number;
  @Shown(kinds.count) tie!: number;
  @Shown(kinds.count) rounds!: number;
}

export class Roads {
  @Shown([Bead]) beadPlate!: Bead[];
  @Shown([BigRoadCell]) bigRoad!: BigRoadCell[];
  @Shown([Mark]) bigEyeBoy!: Mark[];
  @Shown([Mark]) smallRoad!: Mark[];
  @Shown([Mark]) cockroachPig!: Mark[];
  @Shown(NextMarksBySide, { description: 'The marks that a win of each side would add.' })
  next!: NextMarksBySide;
  @Shown(WinCounts) counts!: WinCounts;
}
