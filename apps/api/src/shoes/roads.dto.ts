import { ApiProperty } from '@nestjs/swagger';
import { type MarkColor, type Winner, WINNERS } from '#baccarat';
import { COUNT } from '../http/schemas.js';

const COLORS = ['red', 'blue'];

class Cell {
  @ApiProperty(COUNT) column!: number;
  @ApiProperty({ ...COUNT, description: '0 to 5, from the top.' }) row!: number;
}

class Bead extends Cell {
  @ApiProperty({ enum: WINNERS }) winner!: Winner;
}

class BigRoadCell extends Bead {
  @ApiProperty(COUNT) ties!: number;
}

class Mark extends Cell {
  @ApiProperty({ enum: COLORS }) color!: MarkColor;
}

class NextMarks {
  @ApiProperty({ enum: COLORS, nullable: true }) bigEyeBoy!: MarkColor | null;
  @ApiProperty({ enum: COLORS, nullable: true }) smallRoad!: MarkColor | null;
  @ApiProperty({ enum: COLORS, nullable: true }) cockroachPig!: MarkColor | null;
}

class NextMarksBySide {
  @ApiProperty({ type: NextMarks }) player!: NextMarks;
  @ApiProperty({ type: NextMarks }) banker!: NextMarks;
}

class WinCounts {
  @ApiProperty(COUNT) player!: number;
  @ApiProperty(COUNT) banker!: number;
  @ApiProperty(COUNT) tie!: number;
  @ApiProperty(COUNT) rounds!: number;
}

export class Roads {
  @ApiProperty({ type: [Bead] }) beadPlate!: Bead[];
  @ApiProperty({ type: [BigRoadCell] }) bigRoad!: BigRoadCell[];
  @ApiProperty({ type: [Mark] }) bigEyeBoy!: Mark[];
  @ApiProperty({ type: [Mark] }) smallRoad!: Mark[];
  @ApiProperty({ type: [Mark] }) cockroachPig!: Mark[];
  @ApiProperty({ type: NextMarksBySide, description: 'The marks that a win of each side would add.' })
  next!: NextMarksBySide;
  @ApiProperty({ type: WinCounts }) counts!: WinCounts;
}
