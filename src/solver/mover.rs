//! One side's moves, ready for a kernel.

use super::Workers;
use super::graph::{Edge, Graph};
use super::kernel::Kernel;
use super::lanes::Lanes;
use super::plane::Plane;
use super::plans::Link;
use crate::tablebase::layout::Layout;
use crate::tablebase::pieces::RelativeColor;
use crate::variant::Variant;

pub struct Mover<'a, K: Kernel> {
    pub kernel: K,
    pub layout: &'a Layout,
    pub graph: Graph,
    pub picks: Box<Picks<K>>,
}

impl<'a, K: Kernel> Mover<'a, K> {
    pub fn new(
        kernel: K,
        layout: &'a Layout,
        variant: Variant,
        side: RelativeColor,
        workers: &Workers,
    ) -> Self {
        let graph = Graph::new(layout, variant, side, workers);
        let rows = graph.plans.rows.by_number().map(|pick| kernel.rows(&pick));
        let columns = graph.plans.columns.by_number().map(|pick| kernel.columns(&pick));
        Mover { kernel, layout, graph, picks: Box::new(Picks { kernel, rows, columns }) }
    }

    /// The blocks that an edge leads to.
    #[inline(always)]
    pub fn follow<'b>(&self, edge: Edge, planes: &'b [Plane]) -> &'b [Lanes; 256] {
        planes[usize::from(edge.pair)].window(&self.layout.slices[usize::from(edge.slice)])
    }
}

pub struct Picks<K: Kernel> {
    kernel: K,
    rows: [K::Rows; 256],
    columns: [K::Columns; 256],
}

impl<K: Kernel> Picks<K> {
    /// Adds to `union` the lanes from which `link` leads into `after`.
    #[inline(always)]
    pub fn add(&self, union: K::Union, link: Link, after: &Lanes) -> K::Union {
        let (rows, columns) = (usize::from(link.rows), usize::from(link.columns));
        self.kernel.take_back(union, after, &self.rows[rows], &self.columns[columns])
    }

    /// The lanes from which `link` leads into `after`.
    #[inline(always)]
    pub fn take_back(&self, link: Link, after: &Lanes) -> Lanes {
        self.kernel.lanes(self.add(self.kernel.empty(), link, after))
    }
}
