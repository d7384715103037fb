//! Of the lines and the entries whose boards they solve, the pairs that the order bears out.

/// The pairs that every longest chain has, a chain being in order both of lines and of entries. Where
/// chains differ only in an entry's line, the last line counts.
pub fn anchors(pairs: &[(usize, usize)]) -> Vec<(usize, usize)> {
    // For each pair, the pairs in the longest chain that ends with it.
    let lengths = |pairs: &[(usize, usize)]| {
        let (mut lengths, mut least_ends) = (Vec::with_capacity(pairs.len()), Vec::new());
        for of_line in pairs.chunk_by(|a, b| a.0 == b.0) {
            let first = lengths.len();
            lengths.extend(
                of_line
                    .iter()
                    .map(|&(_, entry)| least_ends.partition_point(|&end| end < entry)),
            );
            for (&(_, entry), &length) in of_line.iter().zip(&lengths[first..]) {
                match least_ends.get_mut(length) {
                    Some(end) => *end = entry.min(*end),
                    None => least_ends.push(entry),
                }
            }
        }
        lengths
    };
    let before = lengths(pairs);
    let mirrored: Vec<_> = pairs
        .iter()
        .rev()
        .map(|&(line, entry)| (line, usize::MAX - entry))
        .collect();
    let after = lengths(&mirrored);
    let longest = before.iter().max().map_or(0, |most| most + 1);
    let mut by_rank: Vec<Vec<(usize, usize)>> = vec![Vec::new(); longest];
    for ((&pair, &before), &after) in pairs.iter().zip(&before).zip(after.iter().rev()) {
        if before + after + 1 == longest {
            by_rank[before].push(pair);
        }
    }
    let of_one_entry = |rivals: Vec<(usize, usize)>| {
        rivals
            .last()
            .copied()
            .filter(|last| rivals.iter().all(|pair| pair.1 == last.1))
    };
    let mut anchors: Vec<_> = by_rank.into_iter().filter_map(of_one_entry).collect();
    anchors.dedup_by(|next, kept| next.0 <= kept.0 || next.1 <= kept.1);
    anchors
}
