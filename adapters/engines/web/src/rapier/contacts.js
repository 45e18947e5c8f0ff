// Reads a step's contacts out of Rapier.
/** @import * as Rapier from "@dimforge/rapier2d-compat" */
/** @import { Piece } from "../types.js" */
/** @import { RapierDriver } from "./driver.js" */

/**
 * A manifold exists before the shapes meet. It counts once it pushes or they touch.
 * @param {RapierDriver["ledger"]["contacts"]} contacts
 * @param {Piece[]} first
 * @param {Piece[]} second
 * @param {Rapier.TempContactManifold} manifold
 */
function record(contacts, first, second, manifold) {
  const last = manifold.numSolverContacts() - 1;
  if (last < 0) return;
  let impulse = 0;
  let gap = Infinity;
  for (let i = manifold.numContacts() - 1; i >= 0; --i) {
    impulse += manifold.contactImpulse(i);
    gap = Math.min(gap, manifold.contactDist(i));
  }
  const [p, q] = [manifold.solverContactPoint(0), manifold.solverContactPoint(last)];
  if (!p || !q || (impulse <= 0 && gap > 0)) return;
  const a = first[first.length > 1 ? manifold.subshape1() : 0];
  const b = second[second.length > 1 ? manifold.subshape2() : 0];
  const normal = manifold.normal();
  contacts.addTouch(a, b, (p.x + q.x) / 2, (p.y + q.y) / 2, normal.x, normal.y, impulse);
}

/** @param {RapierDriver} driver */
export function recordContacts({ native, pieces, ledger: { contacts } }) {
  const { narrowPhase, bodies } = native;
  for (const [handle, own] of pieces) {
    // Rapier cannot be entered again from its own callback.
    /** @type {number[]} */
    const others = [];
    const { sensor } = own[0].shape;
    if (sensor) narrowPhase.intersectionPairsWith(handle, (other) => void others.push(other));
    else narrowPhase.contactPairsWith(handle, (other) => void others.push(other));
    for (const other of others) {
      const theirs = pieces.at(other);
      if (sensor) {
        if (narrowPhase.intersectionPair(handle, other)) contacts.addOverlap(own[0], theirs[0]);
      } else if (own[0].id < theirs[0].id) {
        narrowPhase.contactPair(handle, other, bodies, (manifold, flipped) =>
          flipped
            ? record(contacts, theirs, own, manifold)
            : record(contacts, own, theirs, manifold),
        );
      }
    }
  }
}
