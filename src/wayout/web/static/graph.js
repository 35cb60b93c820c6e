// Draw a graph, at the places that Python gives its nodes.

import { write } from "./cells.js";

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

  paint(context, _, { scale }) {
    const { positions, nodes, edges } = this.sheet;
    const size = Math.min(0.7, 15 / scale);
    const isLegible = size * scale > 6;
    context.lineWidth = Math.min(0.1, 1.5 / scale);
    context.strokeStyle = context.fillStyle = this.colours.faint;
    for (const edge of edges) {
      const [[x, y], [toX, toY]] = [positions[edge[0]], positions[edge[1]]];
      const isTwoWay = this.isTwoWay(edge);
      if (isTwoWay && edge[0] >= edge[1]) continue;
      const share = isTwoWay ? 0.5 : 0.65; // so that the weights of opposite edges stay apart
      arrow(context, [x, y], [toX, toY], RADIUS, isTwoWay ? 0 : 0.35);
      if (!this.isWeighted || !isLegible) continue;
      const place = [x + (toX - x) * share + size * 0.4, y + (toY - y) * share - size * 0.7];
      write(context, `${+edge[2].toPrecision(4)}`, place, size * 0.9);
    }
    positions.forEach(([x, y], node) => {
      const disc = this.disc(node);
      context.fillStyle = this.colours.floor;
      context.fill(disc);
      context.stroke(disc);
      context.fillStyle = this.colours.ink;
      if (isLegible) write(context, nodes[node], [x, y + RADIUS + size], size, 4.5);
    });
  }

  paintVisits(context, visited) {
    context.fillStyle = `${this.colours.route}60`;
    for (const node of visited) context.fill(this.disc(node));
  }

  disc(node) {
    const path = new Path2D();
    path.arc(...this.sheet.positions[node], RADIUS, 0, 2 * Math.PI);
    return path;
  }
}

/** A line that stops `gap` short of its second point, with barbs of the given length there. */
export function arrow(context, [fromX, fromY], [toX, toY], gap, barb) {
  const angle = Math.atan2(fromY - toY, fromX - toX);
  const back = ([x, y], length, turn) => [x + length * Math.cos(angle + turn), y + length * Math.sin(angle + turn)];
  const tip = back([toX, toY], gap, 0);
  context.beginPath();
  for (const end of [[fromX, fromY], back(tip, barb, 0.45), back(tip, barb, -0.45)]) {
    context.moveTo(...end);
    context.lineTo(...tip);
  }
  context.stroke();
}
