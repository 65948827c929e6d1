import { rScript } from '../../export/r';
import type { Recipe } from '../../recipe/recipe';
import type { Desk } from './query';

export const scriptInR = ({ recipe }: { recipe: Recipe }, { workspace, work }: Desk) =>
  rScript(workspace, recipe, work);
