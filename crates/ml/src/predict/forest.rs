//! A random forest.

use serde::{Deserialize, Serialize};

use super::{Invalid, check_numbers, check_structure};

/// f(x) = the mean, over the trees, of the vote of the leaf that x reaches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forest {
    /// Each tree's nodes: the root first, and children after their parent.
    pub trees: Vec<Vec<Node>>,
}

/// One node of a tree.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Node {
    /// A question about one column. Rows without it go to the next node.
    Split {
        /// The column.
        column: u32,
        /// The index of the node that rows with the column go to.
        present: u32,
    },
    /// A vote, from −1 (all of the leaf's rows were negative) to 1.
    Leaf(f32),
}

impl Forest {
    pub(crate) fn decision(&self, row: &[u32]) -> f32 {
        let has = |column| row.binary_search(&column).is_ok();
        self.trees.iter().map(|tree| vote(tree, has)).sum::<f32>() / self.trees.len() as f32
    }

    pub(crate) fn contributions(&self, row: &[u32]) -> Vec<f32> {
        let mut falls = vec![0.0; row.len()];
        for tree in &self.trees {
            // Only a column that the row's own path asks about can change the vote.
            let mut asked = Vec::new();
            let whole = vote(tree, |column| {
                row.binary_search(&column).map(|place| asked.push(place)).is_ok()
            });
            for place in asked {
                let has = |column| column != row[place] && row.binary_search(&column).is_ok();
                falls[place] += (whole - vote(tree, has)) / self.trees.len() as f32;
            }
        }
        falls
    }

    pub(crate) fn validate(&self, columns: usize) -> Result<(), Invalid> {
        let filled = !self.trees.is_empty() && self.trees.iter().all(|tree| !tree.is_empty());
        check_structure("trees", filled)?;
        for tree in &self.trees {
            for (index, node) in tree.iter().enumerate() {
                match *node {
                    Node::Leaf(vote) => check_numbers([&vote])?,
                    Node::Split { column, present } => {
                        let onward = (index + 1..tree.len()).contains(&(present as usize));
                        check_structure("nodes", onward && (column as usize) < columns)?;
                    }
                }
            }
        }
        Ok(())
    }
}

fn vote(tree: &[Node], mut has: impl FnMut(u32) -> bool) -> f32 {
    let mut index = 0;
    loop {
        match tree[index] {
            Node::Leaf(vote) => return vote,
            Node::Split { column, present } if has(column) => index = present as usize,
            Node::Split { .. } => index += 1,
        }
    }
}
