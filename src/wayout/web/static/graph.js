// Draw a graph, at the places that Python gives its nodes.

import { write } from "./ground.js";

const RADIUS = 0.4;

export class Graph {
  constructor(sheet) {
    this.sheet = sheet;
    const ways = new Set(sheet.edges.map(String));
    this.isTwoWay = ([tail, head, weight]) => ways.has(String([head, tail, weight]));
    this.isWeighted = sheet.edges.some(([, , weight]) => weight !== 1);
  }

  restyle(colours) {
    this.colours = colours;
  }

  change() {}

  isSlow() {
    return this.sheet.edges.length > 1000;
  }

  paint(pen, _, { scale }) {
    const { positions, nodes, edges } = this.sheet;
    const size = Math.min(0.7, 15 / scale);
    const halo = this.colours.page;
    const isLegible = size * scale > 6;
    pen.lineWidth = Math.min(0.1, 1.5 / scale);
    pen.strokeStyle = pen.fillStyle = this.colours.faint;
    for (const edge of edges) {
      const [[x, y], [toX, toY]] = [positions[edge[0]], positions[edge[1]]];
      const isTwoWay = this.isTwoWay(edge);
      if (isTwoWay && edge[0] >= edge[1]) continue;
      const share = isTwoWay ? 0.5 : 0.65; // so that the weights of opposite edges stay apart
      arrow(pen, [x, y], [toX, toY], RADIUS, isTwoWay ? 0 : 0.35);
      if (!this.isWeighted || !isLegible) continue;
      const place = [x + (toX - x) * share, y + (toY - y) * share];
      write(pen, `${+edge[2].toPrecision(4)}`, place, size * 0.9, { halo });
    }
    positions.forEach(([x, y], node) => {
      const disc = this.disc(node);
      pen.fillStyle = this.colours.floor;
      pen.fill(disc);
      pen.stroke(disc);
      pen.fillStyle = this.colours.ink;
      if (isLegible) write(pen, nodes[node], [x, y + RADIUS + size], size, { widest: 4.5, halo });
    });
  }

  paintVisits(pen, visited) {
    pen.fillStyle = `${this.colours.route}60`;
    for (const node of visited) pen.fill(this.disc(node, 1.5 * RADIUS));
  }

  disc(node, radius = RADIUS) {
    const path = new Path2D();
    path.arc(...this.sheet.positions[node], radius, 0, 2 * Math.PI);
    return path;
  }
}

/** A line that stops `gap` short of its second point, with barbs of the given length there. */
export function arrow(pen, [fromX, fromY], [toX, toY], gap, barb) {
  const angle = Math.atan2(fromY - toY, fromX - toX);
  const back = ([x, y], length, turn) => [x + length * Math.cos(angle + turn), y + length * Math.sin(angle + turn)];
  const tip = back([toX, toY], gap, 0);
  pen.beginPath();
  for (const end of [[fromX, fromY], back(tip, barb, 0.45), back(tip, barb, -0.45)]) {
    pen.moveTo(...end);
    pen.lineTo(...tip);
  }
  pen.stroke();
}
