import { sequence } from '../../numeric/indices';
import { kernelSpace, type KernelSpace } from '../../numeric/kernels';
import { LANES, slackOf, TINY } from '../../numeric/neighbours/screen';
import { extent, mean } from '../../numeric/summary';
import { fillRows, type Points } from '../distances';
import type { Agglomeration } from './agglomerate';

/**
 * Ward's or centroid linkage from the clusters' means alone, in memory linear in the points. Two clusters are
 * |a - b|² / (share(a) + share(b)) apart, where a share is 1/2, or for Ward's 1 / (2 size). A screen in single
 * precision, which errs only towards "near", rules out nearly every pair, and the rest are measured exactly.
 */
export class Centroids implements Agglomeration {
  private readonly isWard: boolean;
  private readonly width: number;
  private readonly means: Float64Array;
  private readonly sizes: Float64Array;
  /** The screen sees (value - origin) * scale. */
  private readonly origin: number[];
  private readonly scale: number;
  private readonly kernels: KernelSpace['kernels'];
  private readonly tiles: Float32Array;
  private readonly query: Float32Array;
  private readonly passed: Int32Array;
  /** The cluster in each place of the tiles, in order, and the reverse. Merged clusters leave holes for a while. */
  private clusters: Int32Array;
  private readonly places: Int32Array;
  private holes = 0;

  constructor(points: Points, isWard: boolean) {
    const { count, coordinates } = points;
    const width = (this.width = coordinates.length);
    this.isWard = isWard;
    this.means = fillRows(new Float64Array(count * width), points);
    this.sizes = new Float64Array(count).fill(1);
    this.origin = coordinates.map(mean);
    this.scale = 1 / (extent(coordinates.map(extent).map(([least, greatest]) => greatest - least))[1] || 1);
    const { kernels, arrays } = kernelSpace(Math.ceil(count / LANES) * (LANES / 2) * (width + 2), width + 1, 1);
    this.kernels = kernels;
    [this.tiles, this.query] = arrays.map(
      ({ buffer, byteOffset, length }) => new Float32Array(buffer, byteOffset, 2 * length),
    );
    this.passed = new Int32Array(this.tiles.buffer, arrays[2].byteOffset, 1);
    this.clusters = sequence(count);
    this.places = sequence(count);
    this.pack();
  }

  nearest(cluster: number) {
    const { kernels, width, query, clusters, passed } = this;
    const place = this.places[cluster];
    const first = this.isWard || this.sizes[cluster] === 1 ? place + 1 : 0;
    const at = this.tiledAt(place);
    for (let j = 0; j < width; j++) query[j] = -2 * this.tiles[at + (j + 1) * LANES];
    const share = this.shareOf(cluster);
    const end = Math.ceil(clusters.length / LANES);
    let other = -1;
    let apart = Infinity;
    for (let tile = Math.floor(first / LANES); apart > 0; tile++) {
      const reach = Math.min(apart * this.scale * this.scale, 1e30) * (1 + slackOf(width));
      query[width] = -reach;
      const limit = reach * share - this.tiles[at] + TINY;
      tile = kernels.screenTiles(
        query.byteOffset,
        this.tiles.byteOffset,
        width + 1,
        tile,
        end,
        limit,
        passed.byteOffset,
      );
      if (tile >= end) break;
      for (let bits = passed[0]; bits; bits &= bits - 1) {
        const candidate = tile * LANES + 31 - Math.clz32(bits & -bits);
        if (candidate < first || candidate === place) continue;
        const exact = this.squaredDistance(cluster, clusters[candidate]) / (share + this.shareOf(clusters[candidate]));
        if (exact >= apart) continue;
        apart = exact;
        other = clusters[candidate];
      }
    }
    return { other, apart };
  }

  merge(a: number, b: number): void {
    const { width, means, sizes } = this;
    const weight = sizes[b] / (sizes[a] + sizes[b]);
    for (let j = 0; j < width; j++) means[a * width + j] += weight * (means[b * width + j] - means[a * width + j]);
    sizes[a] += sizes[b];
    sizes[b] = 0;
    this.write(a);
    this.tiles[this.tiledAt(this.places[b])] = Infinity;
    if (++this.holes > this.clusters.length / 8) this.pack();
  }

  heightOf = Math.sqrt;

  private shareOf(cluster: number): number {
    return this.isWard ? 0.5 / this.sizes[cluster] : 0.5;
  }

  private squaredDistance(a: number, b: number): number {
    const { width, means } = this;
    let sum = 0;
    for (let j = 0; j < width; j++) {
      const difference = means[a * width + j] - means[b * width + j];
      sum += difference * difference;
    }
    return sum;
  }

  private tiledAt(place: number): number {
    return (place - (place % LANES)) * (this.width + 2) + (place % LANES);
  }

  /** A cluster's entries in its tile: a little under its squared length, its coordinates, and its share. */
  private write(cluster: number): void {
    const { width, tiles } = this;
    const at = this.tiledAt(this.places[cluster]);
    let squares = 0;
    for (let j = 0; j < width; j++) {
      const value = (this.means[cluster * width + j] - this.origin[j]) * this.scale;
      tiles[at + (j + 1) * LANES] = value;
      squares += value * value;
    }
    tiles[at] = squares * (1 - slackOf(width));
    tiles[at + (width + 1) * LANES] = this.shareOf(cluster);
  }

  private pack(): void {
    this.clusters = this.clusters.filter((cluster) => this.sizes[cluster] > 0);
    this.clusters.forEach((cluster, place) => {
      this.places[cluster] = place;
      this.write(cluster);
    });
    for (let place = this.clusters.length; place % LANES; place++) this.tiles[this.tiledAt(place)] = Infinity;
    this.holes = 0;
  }
}
