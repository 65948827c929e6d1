import type { Recipe } from '../../recipe/recipe';
import { withoutExtension } from '../common/download';
import { fileOf, type Project } from '../state/project';
import type { Message } from '../state/status';
import type { Blobs, Stored } from './shelf';

/** Where and how a project stands on the shelf, as far as this tab knows. */
export interface Slot {
  id: string;
  name: string;
  revision: string;
  /** What was last stored. */
  project?: Project;
  /** The files that are sure to be on the shelf. */
  blobs?: Blobs;
  /** Another tab has since taken it off the shelf. */
  isDeleted?: boolean;
  /** What the user was told when a save failed, until one works. */
  failure?: Message;
}

/** By `Project.id`, which stays the same even if the project must move to another slot. */
const slots = new Map<string, Slot>();

const automaticName = (project: Project) => project.recipe.title?.trim() || withoutExtension(fileOf(project).name);

/** Tells that `project` is what the shelf already holds. */
export function adopt(project: Project, { kept: { id, name, revision }, blobs }: Stored): void {
  slots.set(project.id, { id, name, revision, project, blobs });
}

export function slotOf(project: Project): Slot {
  const name = project.recipe.name?.trim() || automaticName(project);
  if (!slots.has(project.id)) slots.set(project.id, { id: project.id, name, revision: '' });
  return slots.get(project.id)!;
}

/** The recipe as it leaves in a file or a link: with the project's name, unless it would get that name anyway. */
export function namedRecipe(project: Project): Recipe {
  const { name } = slotOf(project);
  return { ...project.recipe, name: name === automaticName(project) ? undefined : name };
}
