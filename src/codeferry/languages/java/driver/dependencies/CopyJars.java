import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import javax.inject.Named;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.DependencyResolutionResult;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.graph.Dependency;

/**
 * A Maven extension that copies every module's jars, one version of each, to `.jars`, and builds nothing.
 * The dependency plugin would first download far more than most projects need.
 */
@Named("codeferry")
public final class CopyJars extends AbstractMavenLifecycleParticipant {
    private final ProjectDependenciesResolver resolver;

    @Inject
    public CopyJars(ProjectDependenciesResolver resolver) {
        this.resolver = resolver;
    }

    @Override
    public void afterProjectsRead(MavenSession session) throws MavenExecutionException {
        File root = session.getRequest().getPom();
        var failures = new ArrayList<DependencyResolutionException>();
        try {
            Path folder = Files.createDirectories(root.toPath().resolveSibling(".jars"));
            for (MavenProject project : session.getProjects()) {
                for (Dependency dependency : resolve(project, session, failures).getResolvedDependencies()) {
                    copy(dependency.getArtifact(), folder);
                }
            }
        } catch (IOException failure) {
            throw new MavenExecutionException(failure.toString(), root);
        }
        if (!failures.isEmpty()) {
            throw new MavenExecutionException(failures.get(0).getMessage(), root);
        }
        session.setProjects(List.of(session.getTopLevelProject()));
    }

    private DependencyResolutionResult resolve(
            MavenProject project, MavenSession session, List<DependencyResolutionException> failures) {
        try {
            return resolver.resolve(new DefaultDependencyResolutionRequest(project, session.getRepositorySession()));
        } catch (DependencyResolutionException failure) {
            failures.add(failure);
            return failure.getResult();
        }
    }

    private static void copy(Artifact artifact, Path folder) throws IOException {
        String name =
                String.join(".", artifact.getGroupId(), artifact.getArtifactId(), artifact.getClassifier(), "jar");
        Path target = folder.resolve(name.replace("..", "."));
        if (artifact.getExtension().equals("jar") && !Files.exists(target)) {
            Files.copy(artifact.getFile().toPath(), target);
        }
    }
}
