// One recorded search, and its state at any step. The arrays are those of Python's Trace.
// A spot is a cell, counted in reading order, or a graph's node.

async function inflate(text) {
  const characters = atob(text);
  const deflated = new Uint8Array(characters.length);
  for (let i = 0; i < deflated.length; i++) deflated[i] = characters.charCodeAt(i);
  const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

function addUp(bytes) {
  const count = bytes.length / 4;
  const values = new Int32Array(count);
  for (let i = 0, value = 0; i < count; i++) {
    const low = bytes[i] | (bytes[count + i] << 8);
    const high = (bytes[2 * count + i] << 16) | (bytes[3 * count + i] << 24);
    values[i] = value = (value + (low | high)) | 0;
  }
  return values;
}

/** The inverse of `packed` in packing.py. */
async function unpack({ bytes = {}, wholes = {}, reals = {}, ...facts }) {
  const loading = Object.entries({ ...bytes, ...wholes, ...reals }).map(async ([name, text]) => {
    const values = name in bytes ? await inflate(text) : addUp(await inflate(text));
    facts[name] = name in reals ? new Float32Array(values.buffer) : values;
  });
  await Promise.all(loading);
  return facts;
}

class Search {
  static async load(data) {
    const search = Object.assign(new Search(), await unpack(data));
    search.route &&= await unpack(search.route);
    search.room = new Int32Array(search.since.length);
    search.spent = Float64Array.from(search.stepCosts);
    search.parents.forEach((parent, visit) => (search.spent[visit] += search.spent[parent] ?? 0));
    return search;
  }

  /** For each of so many spots its first visit, or -1. */
  firstVisits(count) {
    const visits = new Int32Array(count).fill(-1);
    for (let visit = this.spots.length - 1; visit >= 0; visit--) visits[this.spots[visit]] = visit;
    return visits;
  }

  get length() {
    return this.subjects.length;
  }

  /** "visited", "backward" or "filled". */
  tint(visit) {
    return this.tintNames[this.tints[visit]];
  }

  /** The state after a step, or after the last if the search is over by then. */
  at(number) {
    const step = Math.min(number, this.length - 1);
    const over = step === this.length - 1;
    const subject = this.subjects[step];
    const kind = this.kindNames[this.kinds[step]];
    const found = kind === "found";
    // The visit where the search now stands, or -1 once it has ended without a route.
    const here = over && !found ? -1 : this.standing[step];
    const explored = this.explored(step);
    return { step, over, found, kind, subject, here, explored, held: this.held(step) };
  }

  /** How many visits have been made by a step. */
  explored(step) {
    let [low, high] = [0, this.entered.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.entered[middle] <= step) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The stays that make up the stack or the queue, the next to leave first. */
  held(step) {
    const { since, until, room } = this;
    let count = 0;
    for (let stay = 0; stay < since.length; stay++) {
      if (since[stay] <= step && step < until[stay]) room[count++] = stay;
    }
    const held = room.subarray(0, count);
    return this.hasStack ? held.reverse() : held;
  }
}
