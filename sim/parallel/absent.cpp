// Stands in for mpi.cpp in a build without MPI.
#include "sim/parallel/transport.hpp"
#include "spindrift/errors.hpp"

namespace spindrift {

std::unique_ptr<Transport> joinMpi() {
    throw InputError("this build has no MPI, so it cannot be one of several ranks; install MPI, and build again");
}

} // namespace spindrift
