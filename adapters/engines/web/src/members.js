/**
 * The living bodies by id. Ids only grow, so the order of insertion is theirs.
 * @template Member
 * @extends {Map<number, Member>}
 */
export class Members extends Map {
  /** @param {number} id */
  at(id) {
    const member = this.get(id);
    if (member === undefined) throw new Error(`there is no body ${id}`);
    return member;
  }
}
